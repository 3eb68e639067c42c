#pragma once

#include "troupe/core/file.hpp"

#include <map>
#include <set>

namespace troupe {

/// A part of an archive, as stored.
struct Member {
    std::string name; ///< What `--select` takes.
    std::optional<std::uint32_t> id;
    std::vector<std::string> path; ///< Its folders and file name, before they are made safe.
    File file;                     ///< Still unread.
    bool is_whole = false;         ///< The archive only compresses it, so a path may go straight on to its members.
};

/// An archive's members, by every name that a user may give.
class Directory {
public:
    explicit Directory(std::vector<Member> list);

    /// The members with this name or path. Failing that, those that have it in another letter case, as their file
    /// name, or as their ID.
    [[nodiscard]] std::vector<std::size_t> named(std::string_view name) const;

    std::vector<Member> members;
    std::vector<std::string> paths; ///< For each member, one that is safe on any disk and differs from the others.

private:
    std::map<std::string, std::set<std::size_t>> exact_;
    std::map<std::string, std::set<std::size_t>> loose_;
    std::map<std::uint32_t, std::set<std::size_t>> by_id_;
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

    /// It holds a whole game, as a disc does, and so stands wherever a game's folder does.
    bool holds_game = false;
};

} // namespace troupe
