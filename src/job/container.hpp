#pragma once

#include "troupe/core/file.hpp"

namespace troupe {

/// A part of an archive, as stored.
struct Member {
    std::string name; ///< What `--select` takes.
    std::optional<std::uint32_t> id;
    std::vector<std::string> path; ///< Its folders and file name, before they are made safe.
    File file;                     ///< Still unread.
};

/// New content for one member.
struct Change {
    const Member* member = nullptr; ///< Null for one that the archive doesn't have yet.
    std::string path;               ///< Below the archive.
    File content;
};

/// What a format does so that paths reach into it. The Format's `matches` recognises it.
struct Container {
    /// Reads the archive's directory, and none of its members. `files` has its neighbours.
    std::vector<Member> (*list)(const File& archive, const FileStore& files) = nullptr;

    /// The archive with these changes, followed by any neighbour that changes with it, each under its old path.
    /// Null if the format can only be read.
    std::vector<File> (*rebuild)(const File& archive, std::span<const Change> changes,
                                 const FileStore& files) = nullptr;
};

} // namespace troupe
