#pragma once

#include "troupe/core/file.hpp"

#include <map>

namespace troupe {

/// The files in hand: those added to it, over those of an optional store such as the disk.
/// Nothing is read until a verb asks for it.
class Workspace : public FileStore {
public:
    Workspace() = default;
    explicit Workspace(std::shared_ptr<const FileStore> beneath) : beneath_(std::move(beneath)) {}

    /// Adds a file, or replaces the one with its path. This is how an edit is committed in memory.
    void add(const File& file);
    void remove(const std::string& path);

    [[nodiscard]] std::optional<File> find(const std::string& path) const override;
    [[nodiscard]] bool is_folder(const std::string& path) const override;
    [[nodiscard]] std::vector<std::string> list(const std::string& folder, bool recursive) const override;
    [[nodiscard]] bool leads_outside(const std::string& path, const std::string& folder) const override;

private:
    std::map<std::string, File> files_;
    std::shared_ptr<const FileStore> beneath_;
};

} // namespace troupe
