#pragma once

#include "jstudio/archive/package.hpp"

#include <map>

namespace troupe::jstudio::pikmin2 {

inline constexpr std::string_view movie_folder = "user/Mukki/movie";

/// The game's files in a folder or on a disc, by their paths from `user` on. As in the game, letter case doesn't
/// matter. It borrows the store.
class GameFolder {
public:
    /// `user` may lie at any depth below `path`, or be that folder. If there is none, that is an Error.
    GameFolder(const FileStore& files, const std::string& path);

    /// Where a file is, or where it would be.
    [[nodiscard]] std::string path_of(std::string_view file) const;

    /// The same, from the folder or disc that was named. Within `user` itself, from its parent.
    [[nodiscard]] std::string place_of(std::string_view file) const;

    [[nodiscard]] bool has(std::string_view file) const;

    /// A file that must be there.
    [[nodiscard]] File open(std::string_view file) const;

    /// The paths, as `open` takes them, of the files that begin with `start`.
    [[nodiscard]] std::vector<std::string> files_from(std::string_view start) const;

    /// The names in an archive, and the content of a member that must be there. Each archive is unpacked once.
    [[nodiscard]] std::vector<std::string> members(std::string_view archive);
    [[nodiscard]] Bytes read(std::string_view archive, std::string_view member);

    /// Runs `work` on a member's content, and names the member in an Error.
    template <class Work> auto with(std::string_view archive, std::string_view member, Work work) {
        const Bytes bytes = read(archive, member);
        return within(path_of(archive), [&] { return within(member, [&] { return work(bytes); }); });
    }

private:
    struct Archive {
        Package package;
        std::vector<Package::Part> parts;
    };

    const Archive& unpacked(std::string_view archive);

    const FileStore& files_;
    std::string given_;
    std::string root_;                         ///< What stands before `user`.
    std::map<std::string, std::string> paths_; ///< By the lower case of what follows the root.
    std::map<std::string, Archive> archives_;
};

} // namespace troupe::jstudio::pikmin2
