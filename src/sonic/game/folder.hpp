#pragma once

#include "troupe/core/file.hpp"

#include <map>

namespace troupe::sonic {

/// A folder whose files are found as Windows finds them, without regard to case. It borrows the store.
class AnyCaseFolder {
public:
    /// It has the folder's own files at first, and with `is_deep` all those below.
    AnyCaseFolder(const FileStore& files, std::string folder, bool is_deep);

    /// Adds all that is below a folder in it, if that exists with exactly this name.
    void add_below(std::string_view name);

    [[nodiscard]] const std::string& path() const { return folder_; }

    /// These take a path from the folder, with `/`.
    [[nodiscard]] std::optional<File> find(std::string_view place) const;
    [[nodiscard]] std::vector<std::string> paths_in(std::string_view place) const;

    [[nodiscard]] File open(const std::string& path) const { return files_->open(path); }

private:
    void add(const std::vector<std::string>& paths);

    const FileStore* files_;
    std::string folder_;
    std::map<std::string, std::string> paths_; ///< By place, in small letters.
};

} // namespace troupe::sonic
