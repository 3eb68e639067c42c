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

InstanceFile unpack_with(std::size_t count, const HeadOf& head, const Loader& load, std::size_t subject) {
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
        const bool needs_checksum = file.container == Container::level && find_template(instance.tag) == nullptr;
        if (instance.is_placeholder() ? needs_checksum : find_described(instance.tag) == nullptr) {
            return &instance;
        }
    }
    return nullptr;
}

void require_movable(const InstanceFile& file) {
    if (const Instance* unknown = first_unmovable(file)) {
        fail("{}: troupe doesn't know the links inside a {}, so it can't pack or move one safely. Leave it out, or use "
             "OniSplit for it",
             label_of(*unknown, static_cast<std::size_t>(unknown - file.instances.data())), printable(unknown->tag));
    }
}

InstanceFile unpack(const Archive& level, std::size_t index, bool with_parts) {
    return unpack_with(
        level.descriptors.size(), [&](std::size_t i) -> const Instance& { return level.descriptors[i].head; },
        [&](std::size_t i) { return with_parts ? level.load(i) : level.load_structure(i); }, index);
}

InstanceFile unpack(const InstanceFile& file, std::size_t index) {
    const HeadOf instance = [&](std::size_t i) -> const Instance& { return file.instances[i]; };
    return unpack_with(file.instances.size(), instance, instance, index);
}

InstanceFile join(std::span<const InstanceFile> files) {
    InstanceFile joined;
    std::map<std::string, std::size_t> names;
    for (const InstanceFile& file : files) {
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
        fail_usage("the game wouldn't load {}: name a plug-in like level0_mymod.dat, with a level from 0 to 127",
                   in_quotes(name_of_file(path)));
    }
    InstanceFile level = join(files);
    level.container = Container::level;
    level.layout = layout;
    level.level_id = *id;
    require_movable(level);
    for (const Instance& instance : level.instances) {
        if (instance.name.size() > longest_name) {
            fail("{} is longer than the {} characters that the engine holds", in_quotes(instance.name), longest_name);
        }
    }
    return level;
}

std::optional<std::uint32_t> level_id_of(std::string_view path) {
    constexpr std::string_view prefix = "level";
    const std::string stem = stem_of(path);
    const std::size_t underscore = stem.find('_');
    if (!lower_case(stem).starts_with(prefix) || underscore == std::string::npos || underscore + 1 == stem.size()) {
        return std::nullopt;
    }
    const std::optional<std::int64_t> number = parse_integer(stem.substr(prefix.size(), underscore - prefix.size()));
    if (!number || *number < 0 || *number > 127) {
        return std::nullopt;
    }
    const std::string suffix = stem.substr(underscore + 1);
    std::uint32_t hash = 0;
    std::uint32_t factor = 1;
    for (const char c : upper_case(suffix == "Final" ? "" : suffix)) {
        hash += (static_cast<std::uint8_t>(c) - 0x40U) * factor++;
    }
    return static_cast<std::uint32_t>(*number) << 25U | (hash & 0xFFFFFFU) << 1U | 1U;
}

std::string escape_name(std::string_view name) {
    std::string escaped;
    for (const char c : name) {
        const auto byte = static_cast<std::uint8_t>(c);
        const bool awkward = byte < ' ' || std::string_view(R"(/\:*?"<>|%)").find(c) != std::string_view::npos;
        escaped += awkward ? fmt::format("%{:02X}", byte) : std::string(1, c);
    }
    return escaped;
}

std::string name_from_path(std::string_view path) {
    const std::string stem = stem_of(path);
    std::string name;
    for (std::size_t i = 0; i < stem.size(); ++i) {
        const std::optional<Bytes> code = stem[i] == '%' ? from_hex(stem.substr(i + 1, 2)) : std::nullopt;
        const bool escaped = code && code->size() == 1 && code->front() != 0 && code->front() < 0x80;
        name += escaped ? static_cast<char>(code->front()) : stem[i];
        i += escaped ? 2 : 0;
    }
    return name;
}

} // namespace troupe::oni
