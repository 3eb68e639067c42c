#include "toolkit/mounts.hpp"

#include "core/paths.hpp"
#include "toolkit/catalogue.hpp"
#include "toolkit/identify.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::toolkit {
namespace {

bool opens_with_folder(const std::string& path, const std::string& folder) {
    return folder.empty() || (path.size() > folder.size() && path[folder.size()] == '/' &&
                              equal_ignoring_case(std::string_view(path).substr(0, folder.size()), folder));
}

std::string without_last_slash(std::string path) {
    path.erase(path.find_last_not_of('/') + 1);
    return path;
}

} // namespace

std::optional<File> MountedStore::outer_file(const std::string& path) const {
    for (std::size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1)) {
        if (std::optional<File> file = outer_->find(path.substr(0, slash))) {
            return file;
        }
    }
    return std::nullopt;
}

std::unique_ptr<MountedStore::Mount> MountedStore::mount(const File& archive, std::size_t depth) const {
    return within(archive.path(), [&] {
        check_limit(depth, limits::archive_nesting, "archives inside one another");
        const Input input = identify(archive);
        if (input.format.empty()) {
            fail_unknown(input);
        }
        const Container* container = input.is_json ? nullptr : format_named(input.format).container;
        if (container == nullptr) {
            fail("this is not an archive, so it has no members");
        }
        return std::make_unique<Mount>(Mount{archive, container, Directory(container->list(archive, *this)), depth});
    });
}

MountedStore::Mount& MountedStore::mount_member(Mount& parent, std::size_t member) const {
    std::unique_ptr<Mount>& inner = parent.inner[member];
    if (!inner) {
        const File file(join_path(parent.archive.path(), parent.directory.paths[member]),
                        parent.directory.members[member].file.source());
        inner = mount(file, parent.depth + 1);
    }
    return *inner;
}

std::optional<MountedStore::End> MountedStore::follow(const std::string& path) const {
    const std::optional<File> outer = outer_file(path);
    if (!outer) {
        return std::nullopt;
    }
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<Mount>& root = mounts_[outer->path()];
    if (!root) {
        root = mount(*outer, 1);
    }
    End end{root.get(), path.substr(outer->path().size() + 1)};
    while (true) {
        const Directory& directory = end.mount->directory;
        end.members = directory.named(end.rest);
        if (!end.members.empty()) {
            return end;
        }
        std::vector<std::size_t> holders;
        std::size_t slash = 0;
        while (holders.empty() && (slash = end.rest.find('/', slash + 1)) != std::string::npos) {
            holders = directory.named(std::string_view(end.rest).substr(0, slash));
        }
        if (!holders.empty()) {
            end = {&mount_member(*end.mount, holders.front()), end.rest.substr(slash + 1)};
        } else if (directory.members.size() == 1 && directory.members[0].is_whole &&
                   is_archive(directory.members[0].file)) {
            end.mount = &mount_member(*end.mount, 0);
        } else {
            return end;
        }
    }
}

std::optional<File> MountedStore::find(const std::string& path) const {
    if (std::optional<File> file = outer_->find(path)) {
        return file;
    }
    const std::optional<End> end = follow(path);
    if (!end || end->members.empty()) {
        return std::nullopt;
    }
    return File(path, end->mount->directory.members[end->members.front()].file.source());
}

bool MountedStore::is_folder(const std::string& path) const {
    if (outer_->is_folder(path)) {
        return true;
    }
    const std::optional<End> end = follow(path);
    if (!end || !end->members.empty()) {
        return false;
    }
    const std::vector<std::string>& paths = end->mount->directory.paths;
    const std::string folder = without_last_slash(end->rest);
    return std::any_of(paths.begin(), paths.end(),
                       [&](const std::string& member) { return opens_with_folder(member, folder); });
}

std::vector<std::string> MountedStore::list(const std::string& folder, bool recursive) const {
    const std::optional<End> end = outer_->is_folder(folder) ? std::nullopt : follow(join_path(folder, ""));
    if (!end) {
        return outer_->list(folder, recursive);
    }
    const std::string inside = without_last_slash(end->rest);
    std::vector<std::string> paths;
    for (const std::string& member : end->mount->directory.paths) {
        if (opens_with_folder(member, inside)) {
            const std::string below = member.substr(inside.empty() ? 0 : inside.size() + 1);
            if (recursive || below.find('/') == std::string::npos) {
                paths.push_back(join_path(folder, below));
            }
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

bool MountedStore::leads_outside(const std::string& path, const std::string& folder) const {
    const std::optional<File> outer = outer_file(path);
    if (outer && outer->path().size() <= folder.size()) {
        return false; // Both lie in one archive, which has no links.
    }
    return outer_->leads_outside(outer ? outer->path() : path, folder);
}

void MountedStore::change(const File& content) {
    const End end = follow(content.path()).value();
    const Directory& directory = end.mount->directory;
    if (end.mount->container->rebuild == nullptr) {
        fail_usage("{}: troupe can read this file's members, but can't write them", end.mount->archive.path());
    }
    // A safe path names one member, even where the stored names repeat.
    const auto exact = std::find_if(end.members.begin(), end.members.end(),
                                    [&](std::size_t member) { return directory.paths[member] == end.rest; });
    if (end.members.size() > 1 && exact == end.members.end()) {
        fail_usage("{} could mean {} or {}; give the whole path", content.path(),
                   printable(directory.paths[end.members[0]]), printable(directory.paths[end.members[1]]));
    }
    const Member* member =
        end.members.empty() ? nullptr : &directory.members[exact != end.members.end() ? *exact : end.members.front()];
    changes_[end.mount].push_back({member, end.rest, content});
}

std::vector<File> MountedStore::rebuild() {
    std::vector<File> results;
    while (!changes_.empty()) {
        const auto deepest =
            changes_.extract(std::max_element(changes_.begin(), changes_.end(), [](const auto& a, const auto& b) {
                return std::tie(a.first->depth, a.first->archive.path()) <
                       std::tie(b.first->depth, b.first->archive.path());
            }));
        const Mount& changed = *deepest.key();
        const std::vector<File> files = within(changed.archive.path(), [&] {
            return changed.container->rebuild(changed.archive, deepest.mapped(), *this);
        });
        for (const File& file : files) {
            changed.depth > 1 ? change(file) : results.push_back(file);
        }
    }
    return results;
}

} // namespace troupe::toolkit
