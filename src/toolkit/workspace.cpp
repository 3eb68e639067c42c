#include "troupe/toolkit/workspace.hpp"

#include "core/paths.hpp"

#include <algorithm>

namespace troupe {

void Workspace::add(const File& file) {
    files_.insert_or_assign(file.path(), file);
}

void Workspace::remove(const std::string& path) {
    files_.erase(path);
}

std::optional<File> Workspace::find(const std::string& path) const {
    if (const auto found = files_.find(path); found != files_.end()) {
        return found->second;
    }
    return beneath_ ? beneath_->find(path) : std::nullopt;
}

bool Workspace::is_folder(const std::string& path) const {
    const std::string prefix = join_path(path, "");
    const auto first = files_.lower_bound(prefix);
    return (first != files_.end() && first->first.starts_with(prefix)) || (beneath_ && beneath_->is_folder(path));
}

std::vector<std::string> Workspace::list(const std::string& folder, bool recursive) const {
    std::vector<std::string> paths = beneath_ ? beneath_->list(folder, recursive) : std::vector<std::string>{};
    const std::string prefix = join_path(folder, "");
    for (auto at = files_.lower_bound(prefix); at != files_.end() && at->first.starts_with(prefix); ++at) {
        if (recursive || at->first.find('/', prefix.size()) == std::string::npos) {
            paths.push_back(at->first);
        }
    }
    std::sort(paths.begin(), paths.end());
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

bool Workspace::leads_outside(const std::string& path, const std::string& folder) const {
    return files_.count(path) == 0 && beneath_ && beneath_->leads_outside(path, folder);
}

} // namespace troupe
