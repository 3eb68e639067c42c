#pragma once

#include "core/paths.hpp"
#include "troupe/core/file.hpp"

#include <algorithm>

namespace troupe::test {

/// A few files in memory, given in the order of their paths. One with `link` in its path leads elsewhere.
class SomeFiles : public FileStore {
public:
    SomeFiles(std::initializer_list<File> files = {}) : files_(files) {}

    [[nodiscard]] std::optional<File> find(const std::string& path) const override {
        const auto found =
            std::find_if(files_.begin(), files_.end(), [&](const File& file) { return file.path() == path; });
        return found == files_.end() ? std::nullopt : std::optional(*found);
    }

    [[nodiscard]] bool is_folder(const std::string& path) const override { return !list(path, true).empty(); }

    [[nodiscard]] std::vector<std::string> list(const std::string& folder, bool recursive) const override {
        std::vector<std::string> paths;
        for (const File& file : files_) {
            if (recursive ? file.path().starts_with(join_path(folder, "")) : folder_of(file.path()) == folder) {
                paths.push_back(file.path());
            }
        }
        return paths;
    }

    [[nodiscard]] bool leads_outside(const std::string& path, const std::string& /*folder*/) const override {
        return path.find("link") != std::string::npos;
    }

private:
    std::vector<File> files_;
};

} // namespace troupe::test
