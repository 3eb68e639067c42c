#include "disc/verbs/game_files.hpp"

#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "core/text/unicode.hpp"

namespace troupe::disc::verbs {
namespace {

/// How well a given path fits one of the game's. Both are in lower case, and open with a slash.
enum class Fit { exact, without_files_folder, below_other_folders, shortened, none };

Fit fit_of(const std::string& given, const std::string& path) {
    if (given == path) {
        return Fit::exact;
    }
    if ("/files" + given == path || given == "/files" + path) {
        return Fit::without_files_folder;
    }
    if (given.ends_with(path.starts_with("/files/") || path.starts_with("/sys/") ? path : "/files" + path)) {
        return Fit::below_other_folders; // As in `DATA/files/…`, which Dolphin extracts.
    }
    return path.ends_with(given) ? Fit::shortened : Fit::none;
}

} // namespace

GameFiles::GameFiles(std::vector<std::string> paths) : paths_(std::move(paths)) {
    for (std::size_t i = 0; i < paths_.size(); ++i) {
        by_name_.emplace(folded_case(name_of_file(paths_[i])), i);
    }
}

std::size_t GameFiles::meant_by(const std::string& path) const {
    const std::string given = folded_case('/' + path);
    std::map<Fit, std::vector<std::size_t>> by_fit;
    for (auto [at, end] = by_name_.equal_range(name_of_file(given)); at != end; ++at) {
        by_fit[fit_of(given, folded_case('/' + paths_[at->second]))].push_back(at->second);
    }
    if (by_fit.empty()) {
        std::vector<std::string> names(paths_.size());
        std::transform(paths_.begin(), paths_.end(), names.begin(), name_of_file);
        fail("the game has no file {}{}", in_quotes(path), did_you_mean(name_of_file(path), names));
    }
    const auto& [fit, files] = *by_fit.begin();
    if (fit == Fit::none) {
        fail("the game has no file {}; did you mean {}?", in_quotes(path), in_quotes(paths_[files.front()]));
    }
    if (files.size() > 1 && fit != Fit::exact) {
        fail("it may be meant for {} or for {}; put it into the same folders as in the game",
             in_quotes(paths_[files[0]]), in_quotes(paths_[files[1]]));
    }
    return files.front();
}

} // namespace troupe::disc::verbs
