#include "jstudio/pikmin2/stage/game_folder.hpp"

#include "core/paths.hpp"
#include "core/text/names.hpp"

namespace troupe::jstudio::pikmin2 {
namespace {

/// Where the game's `user` folder starts in a path. It has a folder for each of the game's programmers.
std::optional<std::size_t> start_of_user(const std::string& path) {
    const std::string lower = '/' + lower_case(path);
    for (const std::string_view folder : {"/user/abe/", "/user/kando/", "/user/mukki/"}) {
        if (const std::size_t at = lower.rfind(folder); at != std::string::npos) {
            return at;
        }
    }
    return std::nullopt;
}

} // namespace

GameFolder::GameFolder(const FileStore& files, const std::string& path) : files_(files), given_(path) {
    if (!files.is_folder(path)) {
        static_cast<void>(files.open(path));
    }
    // A mod may lie beside the game, and has fewer files.
    std::map<std::string, std::map<std::string, std::string>> by_root;
    for (const std::string& file : files.list(path, true)) {
        if (const std::optional<std::size_t> at = start_of_user(file)) {
            by_root[file.substr(0, *at)].emplace(lower_case(file.substr(*at)), file);
        }
    }
    const auto largest = std::max_element(
        by_root.begin(), by_root.end(), [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
    if (largest == by_root.end()) {
        fail("{}: this is not Pikmin 2's folder or disc: it has no user/Kando, user/Abe or user/Mukki", path);
    }
    root_ = largest->first;
    paths_ = std::move(largest->second);
}

std::string GameFolder::path_of(std::string_view file) const {
    const auto found = paths_.find(lower_case(file));
    return found != paths_.end() ? found->second : root_ + std::string(file);
}

std::string GameFolder::place_of(std::string_view file) const {
    return path_of(file).substr(std::min(join_path(given_, "").size(), root_.size()));
}

bool GameFolder::has(std::string_view file) const {
    return paths_.contains(lower_case(file));
}

File GameFolder::open(std::string_view file) const {
    if (!has(file)) {
        fail("the game's files lack {}", printable(file));
    }
    return files_.open(path_of(file));
}

std::vector<std::string> GameFolder::files_from(std::string_view start) const {
    const std::string lower = lower_case(start);
    std::vector<std::string> found;
    for (auto at = paths_.lower_bound(lower); at != paths_.end() && at->first.starts_with(lower); ++at) {
        found.push_back(at->second.substr(root_.size()));
    }
    return found;
}

const GameFolder::Archive& GameFolder::unpacked(std::string_view archive) {
    auto found = archives_.find(lower_case(archive));
    if (found == archives_.end()) {
        const File file = open(archive);
        Package package = within(file.path(), [&] { return Package(file.read()); });
        if (!package.rarc) {
            fail("{}: this is not an archive", file.path());
        }
        std::vector<Package::Part> parts = package.parts();
        found = archives_.emplace(lower_case(archive), Archive{std::move(package), std::move(parts)}).first;
    }
    return found->second;
}

std::vector<std::string> GameFolder::members(std::string_view archive) {
    return names_in(unpacked(archive).parts);
}

Bytes GameFolder::read(std::string_view archive, std::string_view member) {
    const Archive& held = unpacked(archive);
    const Package::Part* part = find_named(held.parts, member);
    if (part == nullptr) {
        fail("{}: it lacks {}", path_of(archive), printable(member));
    }
    return within(path_of(archive), [&] { return within(member, [&] { return held.package.read(*part); }); });
}

} // namespace troupe::jstudio::pikmin2
