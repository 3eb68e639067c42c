#pragma once

#include "job/container.hpp"

#include <mutex>

namespace troupe::toolkit {

/// The app's files, with paths that go on into archives at any depth: `outer.szs/inner.szs/demo.stb`.
/// An archive is a file and not a folder, though `list` takes it. A folder inside it is a folder.
class MountedStore : public FileStore {
public:
    explicit MountedStore(const FileStore& outer) : outer_(&outer) {}

    [[nodiscard]] std::optional<File> find(const std::string& path) const override;
    [[nodiscard]] bool is_folder(const std::string& path) const override;
    [[nodiscard]] std::vector<std::string> list(const std::string& folder, bool recursive) const override;
    [[nodiscard]] bool leads_outside(const std::string& path, const std::string& folder) const override;

    /// The app's file that a path leads into. Nothing for an ordinary path.
    [[nodiscard]] std::optional<File> outer_file(const std::string& path) const;

    /// Keeps new content for a path inside an archive. What is read stays as it was.
    void change(const File& content);

    /// Rebuilds each archive around the changes, from the inside out. Returns the app's files that result.
    [[nodiscard]] std::vector<File> rebuild();

private:
    struct Mount {
        File archive;
        const Container* container = nullptr;
        Directory directory;
        std::size_t depth = 1;
        std::map<std::size_t, std::unique_ptr<Mount>> inner{}; ///< By member.
    };

    /// Where a path ends: in its innermost archive, with the members that the rest of it names.
    struct End {
        Mount* mount = nullptr;
        std::string rest;
        std::vector<std::size_t> members;
    };

    [[nodiscard]] std::unique_ptr<Mount> mount(const File& archive, std::size_t depth) const;
    [[nodiscard]] Mount& mount_member(Mount& parent, std::size_t member) const;
    [[nodiscard]] std::optional<End> follow(const std::string& path) const;

    const FileStore* outer_;
    mutable std::recursive_mutex mutex_;
    mutable std::map<std::string, std::unique_ptr<Mount>> mounts_;
    std::map<Mount*, std::vector<Change>> changes_;
};

} // namespace troupe::toolkit
