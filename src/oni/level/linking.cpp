#include "oni/level/linking.hpp"

#include "core/paths.hpp"
#include "oni/templates/fields.hpp"
#include "troupe/core/limits.hpp"

#include <functional>

namespace troupe::oni {
namespace {

/// Borrowed and shared data, and the bits that the engine sets, describe only the file that an instance came from.
constexpr std::uint32_t lasting_flags = Instance::unnamed | Instance::placeholder;

using HeadOf = std::function<const Instance&(std::size_t)>;
using Loader = std::function<Instance(std::size_t)>;

const Instance* first_sound(const InstanceFile& file) {
    const auto found = std::find_if(file.instances.begin(), file.instances.end(),
                                    [](const Instance& each) { return each.tag == "SNDD" && !each.is_placeholder(); });
    return found == file.instances.end() ? nullptr : &*found;
}

InstanceFile unpack_with(std::size_t count, const HeadOf& head, const Loader& load, std::size_t subject,
                         Layout layout) {
    InstanceFile file;
    std::map<std::size_t, std::size_t> moved;
    std::uint64_t loaded = 0;
    const auto take = [&](std::size_t index) {
        const auto [entry, is_new] = moved.emplace(index, file.instances.size());
        if (is_new) {
            const bool by_name = head(index).is_named();
            file.instances.push_back(by_name ? Instance{head(index).tag, head(index).name, Instance::placeholder}
                                             : load(index));
            file.instances.back().flags &= lasting_flags;
            loaded += stored_size(file.instances.back());
            check_limit(loaded, limits::file_bytes, "bytes of instances");
        }
        return entry->second;
    };
    file.instances.push_back(load(subject));
    file.instances.front().flags &= lasting_flags;
    // As in OniSplit, even a link to the subject itself goes by name, if it has one.
    if (!head(subject).is_named()) {
        moved.emplace(subject, 0);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
    for (std::size_t i = 0; i < file.instances.size(); ++i) {
        for (const LinkSite& site : links_of(file.instances[i])) {
            // A link to nowhere must stay one, for `check` to find.
            const std::optional<std::size_t> target = index_of(site.link, count);
            const std::uint32_t link = target ? id_of(take(*target)) : site.link & ~1U;
            store_integer(file.instances[i].data, site.offset, Kind::link, link);
        }
    }
    file.layout = first_sound(file) != nullptr ? layout : Layout::pc;
    return file;
}

/// Gives each of a file's instances its place in `joined`, and returns those places.
std::vector<std::size_t> find_places(const InstanceFile& file, InstanceFile& joined,
                                     std::map<std::string, std::size_t>& names) {
    std::vector<std::size_t> places;
    for (const Instance& instance : file.instances) {
        const std::size_t next = joined.instances.size();
        places.push_back(instance.is_named() ? names.emplace(instance.name, next).first->second : next);
        if (places.back() == next) {
            joined.instances.push_back(
                {instance.tag, instance.name, (instance.flags & lasting_flags) | Instance::placeholder});
        }
    }
    return places;
}

} // namespace

const Instance* first_unmovable(const InstanceFile& file) {
    for (const Instance& instance : file.instances) {
        if (find_template(instance.tag) == nullptr &&
            (file.container == Container::level || !instance.is_placeholder())) {
            return &instance;
        }
    }
    return nullptr;
}

void require_movable(const InstanceFile& file) {
    if (const Instance* unknown = first_unmovable(file)) {
        fail("{}: Oni has no type {}, so troupe doesn't know the links inside it and can't move it. Leave it out",
             label_of(*unknown, static_cast<std::size_t>(unknown - file.instances.data())), printable(unknown->tag));
    }
}

InstanceFile unpack(const Archive& level, std::size_t index, bool with_parts) {
    return unpack_with(
        level.descriptors.size(), [&](std::size_t i) -> const Instance& { return level.descriptors[i].head; },
        [&](std::size_t i) { return with_parts ? level.load(i) : level.load_structure(i); }, index, level.layout);
}

InstanceFile unpack(const InstanceFile& file, std::size_t index) {
    const HeadOf instance = [&](std::size_t i) -> const Instance& { return file.instances[i]; };
    return unpack_with(file.instances.size(), instance, instance, index, file.layout);
}

void require_layout(const InstanceFile& file, Layout wanted) {
    if (const Instance* sound = file.layout == wanted ? nullptr : first_sound(file)) {
        fail("{} is a sound in the {} layout, and troupe can't change a sound to the {} layout. Use --layout {}, or "
             "leave it out",
             label_of(*sound, 0), name_of(layouts, file.layout), name_of(layouts, wanted),
             name_of(layouts, file.layout));
    }
}

std::vector<std::size_t> linked_from(const Archive& level, std::size_t index) {
    std::vector<std::size_t> targets;
    const Template* type = find_template(level.descriptors[index].head.tag);
    if (type != nullptr && std::any_of(type->fields.begin(), type->fields.end(), holds_links)) {
        for (const LinkSite& site : links_of(level.load_structure(index))) {
            if (const std::optional<std::size_t> target = index_of(site.link, level.descriptors.size())) {
                targets.push_back(*target);
            }
        }
    }
    return targets;
}

void check_name(const std::string& name) {
    if (name.size() > longest_name) {
        fail("the name {} is too long: the game has room for {} characters", in_quotes(name), longest_name);
    }
}

std::vector<std::uint32_t> count_links(const Archive& level) {
    std::vector<std::uint32_t> counts(level.descriptors.size());
    for (std::size_t i = 0; i < counts.size(); ++i) {
        for (const std::size_t target : linked_from(level, i)) {
            ++counts[target];
        }
    }
    return counts;
}

std::vector<std::size_t> unreached(const Archive& level) {
    std::vector<bool> seen(level.descriptors.size());
    std::vector<std::size_t> pending;
    const auto reach = [&](std::size_t index) {
        if (!seen[index]) {
            seen[index] = true;
            pending.push_back(index);
        }
    };
    for (std::size_t i = 0; i < seen.size(); ++i) {
        if (level.descriptors[i].head.is_named()) {
            reach(i);
        }
    }
    while (!pending.empty()) {
        const std::vector<std::size_t> targets = linked_from(level, pending.back());
        pending.pop_back();
        std::for_each(targets.begin(), targets.end(), reach);
    }
    for (std::size_t i = 0; i < seen.size(); ++i) {
        if (!seen[i]) {
            pending.push_back(i);
        }
    }
    return pending;
}

InstanceFile join(std::span<const InstanceFile> files) {
    InstanceFile joined;
    std::map<std::string, std::size_t> names;
    for (const InstanceFile& file : files) {
        joined.layout = first_sound(file) != nullptr ? file.layout : joined.layout;
        const std::vector<std::size_t> places = find_places(file, joined, names);
        check_limit(joined.instances.size(), limits::members, "instances");
        for (std::size_t i = 0; i < places.size(); ++i) {
            Instance& instance = joined.instances[places[i]];
            if (file.instances[i].is_placeholder() || !instance.is_placeholder()) {
                continue;
            }
            instance = file.instances[i];
            instance.flags &= lasting_flags;
            for (const LinkSite& site : links_of(instance)) {
                const std::optional<std::size_t> target = index_of(site.link, places.size());
                if (!target) {
                    fail("{}: {} links to no instance (0x{:x})", label_of(instance, i), site.pointer, site.link);
                }
                store_integer(instance.data, site.offset, Kind::link, id_of(places[*target]));
            }
        }
    }
    return joined;
}

InstanceFile pack_level(std::span<const InstanceFile> files, std::string_view path, Layout layout) {
    const std::optional<std::uint32_t> id = level_id_of(path);
    if (!id) {
        fail_usage("the game wouldn't load {}: give a plug-in a name like {}, with a level from 0 to 127",
                   in_quotes(name_of_file(path)), plug_in_example);
    }
    for (const InstanceFile& file : files) {
        require_layout(file, layout);
    }
    InstanceFile level = join(files);
    level.container = Container::level;
    level.layout = layout;
    level.level_id = *id;
    require_movable(level);
    for (const Instance& instance : level.instances) {
        check_name(instance.name);
    }
    return level;
}

} // namespace troupe::oni
