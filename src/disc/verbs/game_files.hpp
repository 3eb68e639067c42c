#pragma once

#include "troupe/core/file.hpp"

#include <map>

namespace troupe::disc::verbs {

/// The files of a disc or of a game's folder, and which of them a user means by a path.
class GameFiles {
public:
    /// `paths` count from the game's top.
    explicit GameFiles(std::vector<std::string> paths);

    /// The index of the file that this path stands for. Letter case doesn't matter, and nor does where the path starts,
    /// as long as only one file fits. Otherwise the Error says which do, or which are near.
    [[nodiscard]] std::size_t meant_by(const std::string& path) const;

private:
    std::vector<std::string> paths_;
    std::multimap<std::string, std::size_t> by_name_;
};

} // namespace troupe::disc::verbs
