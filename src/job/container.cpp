#include "job/container.hpp"

#include "core/paths.hpp"
#include "core/text/text.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace troupe {
namespace {

/// Every member's path depends on all the others, so it is the same whichever of them are used.
std::vector<std::string> safe_paths(const std::vector<Member>& members) {
    std::vector<std::string> paths;
    std::set<std::string> folders{""};
    std::span<const std::string> last_parents;
    std::string folder;
    for (const Member& member : members) {
        const std::span<const std::string> parts =
            member.path.empty() ? std::span(&member.name, 1) : std::span<const std::string>(member.path);
        const std::span<const std::string> parents = parts.first(parts.size() - 1);
        // Neighbours mostly share their folder, which may lie deep.
        if (!std::equal(parents.begin(), parents.end(), last_parents.begin(), last_parents.end())) {
            last_parents = parents;
            folder.clear();
            for (const std::string& parent : parents) {
                folder = *folders.insert(join_path(folder, safe_file_name(parent))).first;
            }
        }
        paths.push_back(join_path(folder, safe_file_name(parts.back())));
    }
    UniquePaths unique;
    for (const std::string& taken : folders) {
        static_cast<void>(unique.claim(taken));
    }
    for (std::string& path : paths) {
        path = unique.claim(path);
    }
    return paths;
}

} // namespace

Directory::Directory(std::vector<Member> list) : members(std::move(list)), paths(safe_paths(members)) {
    for (std::size_t i = 0; i < members.size(); ++i) {
        const std::string stored = joined(members[i].path, "/");
        for (const std::string& key : {members[i].name, stored, paths[i]}) {
            exact_[key].insert(i);
            loose_[lower_case(key)].insert(i);
        }
        loose_[lower_case(name_of_file(stored))].insert(i);
        if (const std::optional<std::uint32_t> id = members[i].id) {
            by_id_[*id].insert(i);
        }
    }
}

std::vector<std::size_t> Directory::named(std::string_view name) const {
    std::set<std::size_t> found;
    const auto add = [&](const auto& index, const auto& key) {
        if (const auto at = index.find(key); at != index.end()) {
            found.insert(at->second.begin(), at->second.end());
        }
    };
    add(exact_, std::string(name));
    if (found.empty()) {
        add(loose_, lower_case(name));
        if (const std::optional<std::uint32_t> id = parse_id(name)) {
            add(by_id_, *id);
        }
    }
    return {found.begin(), found.end()};
}

} // namespace troupe
