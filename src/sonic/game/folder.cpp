#include "sonic/game/folder.hpp"

#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::sonic {

AnyCaseFolder::AnyCaseFolder(const FileStore& files, std::string folder, bool is_deep)
    : files_(&files), folder_(std::move(folder)) {
    add(files.list(folder_, is_deep));
}

void AnyCaseFolder::add_below(std::string_view name) {
    if (const std::string path = join_path(folder_, name); paths_in(name).empty() && files_->is_folder(path)) {
        add(files_->list(path, true));
    }
}

void AnyCaseFolder::add(const std::vector<std::string>& paths) {
    within(folder_, [&] { check_limit(paths.size(), limits::members, "files in a folder"); });
    const std::size_t prefix = join_path(folder_, "").size();
    for (const std::string& path : paths) {
        paths_.emplace(folded_case(path.substr(prefix)), path);
    }
}

std::optional<File> AnyCaseFolder::find(std::string_view place) const {
    const auto found = paths_.find(folded_case(place));
    return found != paths_.end() ? files_->find(found->second) : std::nullopt;
}

std::vector<std::string> AnyCaseFolder::paths_in(std::string_view place) const {
    const std::string prefix = folded_case(join_path(place, ""));
    std::vector<std::string> paths;
    for (auto at = paths_.lower_bound(prefix); at != paths_.end() && at->first.starts_with(prefix); ++at) {
        paths.push_back(at->second);
    }
    return paths;
}

} // namespace troupe::sonic
