#include "oni/body/body.hpp"
#include "oni/level/checks.hpp"
#include "oni/level/linking.hpp"
#include "oni/templates/fields_json.hpp"
#include "oni/texture/texture.hpp"

#include <set>

namespace troupe::oni {
namespace {

/// The number of elements in what a link leads to, if that is at hand.
std::optional<std::size_t> linked_count(const Subject& subject, std::string_view key) {
    const std::optional<std::size_t> index = follow(subject.file, subject.instance(), key);
    if (!index) {
        return std::nullopt;
    }
    const Instance& array = subject.file.instances[*index];
    const Field& list = find_template(array.tag)->fields.back();
    return bytes_of(array, list).size() / list.size;
}

void check_links(const Subject& subject) {
    for (const LinkSite& site : links_of(subject.instance())) {
        const std::optional<std::size_t> index = index_of(site.link, subject.file.instances.size());
        if (!index) {
            subject.add(rules::bad_link, site.pointer, "this link leads to no instance, so the game would crash");
        } else if (const std::string& tag = subject.file.instances[*index].tag;
                   !site.target.empty() && tag != site.target) {
            subject.add(rules::bad_link, site.pointer, "this link leads to a {}, which the game would read as a {}",
                        printable(tag), site.target);
        }
    }
}

/// The engine uses the links of a body without looking.
void require_links(const Subject& subject) {
    for (const Field& field : find_template(subject.instance().tag)->fields) {
        const std::vector<std::uint32_t> links =
            field.kind == Kind::link ? integers_of(subject.instance(), field.key) : std::vector<std::uint32_t>();
        if (std::find(links.begin(), links.end(), 0) != links.end()) {
            subject.add(rules::missing_link, fmt::format("/{}", field.key),
                        "a link to a {} is empty, and the game would crash on it", field.target);
        }
    }
}

void check_trbs(const Subject& subject) {
    require_links(subject);
    std::set<std::int64_t> counts;
    for (const std::uint32_t link : integers_of(subject.instance(), "levels")) {
        if (const std::optional<std::size_t> trcm = follow(subject.file, link, "TRCM")) {
            counts.insert(integer_of(subject.file.instances[*trcm], "bone_count"));
        }
    }
    if (counts.size() > 1) {
        subject.add(rules::levels_differ, "/levels",
                    "its levels of detail have from {} to {} bones, but the game draws all with one skeleton",
                    *counts.begin(), *counts.rbegin());
    }
}

void check_trcm(const Subject& subject) {
    require_links(subject);
    const auto bones = static_cast<std::size_t>(integer_of(subject.instance(), "bone_count"));
    if (bones > most_bones) {
        subject.add(rules::too_many_bones, "/bone_count", "it has {} bones, but the game has room for only {}", bones,
                    most_bones);
    } else if (bones != character_bones) {
        subject.add(rules::unusual_bone_count, "/bone_count", "it has {}, but the game's characters need 19",
                    counted(bones, "bone"));
    }
    for (const std::string_view key : {"geometry", "translations", "hierarchy"}) {
        if (const std::size_t count = linked_count(subject, key).value_or(bones); count != bones) {
            subject.add(rules::bones_differ, fmt::format("/{}", key),
                        "it has {} bones but {} entries in its {}, so the game would read the wrong data", bones, count,
                        key);
        }
    }
}

void check_tria(const Subject& subject) {
    const std::vector<TreeEntry> tree = read_tree(subject.instance());
    std::vector<TreeStep> steps;
    subject.attempt(rules::broken_tree, "/bones", "so the game would hang or leave some bones without a pose",
                    [&] { steps = walk_tree(tree); });
    for (const TreeStep& step : steps) {
        if (tree[step.bone].parent != step.parent) {
            subject.add(rules::wrong_parent, fmt::format("/bones/{}/parent", step.bone),
                        "{} gives bone {} as its parent but hangs from bone {}, so the game would see two "
                        "different skeletons",
                        bone_name(step.bone, tree.size()), tree[step.bone].parent, step.parent);
        }
    }
}

void check_m3gm(const Subject& subject) {
    const auto check_most = [&](const Rule& rule, std::string_view key, std::string_view what, std::size_t most) {
        const std::size_t count = linked_count(subject, key).value_or(0);
        if (count > most) {
            subject.add(rule, fmt::format("/{}", key), "it has {} {}, but the game has room for only {}", count, what,
                        most);
        }
        return count <= most;
    };
    const bool points_fit = check_most(rules::too_many_points, "points", "points", most_points);
    const bool triangles_fit =
        check_most(rules::too_many_triangles, "face_normal_indices", "triangles", most_triangles);

    // Arrays that are linked by name are in another file, and can't be judged here.
    const std::vector<LinkSite> links = links_of(subject.instance());
    const bool at_hand = std::none_of(links.begin(), links.end(), [&](const LinkSite& site) {
        return site.target != "TXMP" && !site.target.empty() && !follow(subject.file, site.link, site.target);
    });
    if (points_fit && triangles_fit && at_hand) {
        subject.attempt(rules::arrays_differ, "", "so the game would read past an array",
                        [&] { std::ignore = read_geometry(subject.file, subject.instance()); });
    }
}

void check_txca(const Subject& subject) {
    const Bytes& data = subject.instance().data;
    if (const std::size_t spare = data.size() - used_size(*find_template("TXCA"), data); spare < clipper_bytes) {
        subject.add(rules::no_spare_bytes, "/spare",
                    "it has {} spare bytes after its UVs, but the game writes {} there and "
                    "would damage the next instance",
                    spare, clipper_bytes);
    }
}

void check_trma(const Subject& subject) {
    if (const std::size_t count = integers_of(subject.instance(), "textures").size(); count != character_bones) {
        subject.add(rules::texture_count, "/textures", "it has {}, but a character takes one for each of its 19 bones",
                    counted(count, "texture"));
    }
}

void check_txmp(const Subject& subject) {
    const Instance& txmp = subject.instance();
    const auto width = static_cast<std::uint32_t>(integer_of(txmp, "width"));
    const auto height = static_cast<std::uint32_t>(integer_of(txmp, "height"));
    if (txmp.parts.empty()) {
        subject.add(rules::no_pixels, "/pixels", "it has no pixels for the game to draw");
    } else if (!std::has_single_bit(width) || !std::has_single_bit(height)) {
        subject.add(rules::not_power_of_two, "/width", "it is {}×{}, but the game expects sides that are powers of two",
                    width, height);
    }
    if (!has_known_format(txmp)) {
        subject.add(rules::partly_checked, "/format",
                    "its pixels were not checked, because troupe doesn't know pixel format {}",
                    integer_of(txmp, "format"));
    }
    if (std::max(width, height) > largest_texture) {
        subject.add(rules::too_large, width > height ? "/width" : "/height",
                    "it is {}×{}, which needs the patched game: the original's limit is 256×256", width, height);
    }
}

struct TypeCheck {
    std::string_view tag;
    void (*check)(const Subject&);
};

constexpr auto type_checks = std::to_array<TypeCheck>({{"TRBS", check_trbs},
                                                       {"TRCM", check_trcm},
                                                       {"TRGA", require_links},
                                                       {"TRIA", check_tria},
                                                       {"M3GM", check_m3gm},
                                                       {"TXCA", check_txca},
                                                       {"TRMA", check_trma},
                                                       {"TXMP", check_txmp},
                                                       {"TRAM", check_tram}});

std::optional<std::string> name_index_fault(const Archive& level) {
    const auto named = std::count_if(level.descriptors.begin(), level.descriptors.end(),
                                     [](const Descriptor& descriptor) { return descriptor.head.is_named(); });
    const std::string* previous = nullptr;
    for (const std::uint32_t index : level.name_index) {
        if (index >= level.descriptors.size() || !level.descriptors[index].head.is_named()) {
            return fmt::format("lists instance {}, which has no name", index);
        }
        const std::string& name = level.descriptors[index].head.name;
        if (previous != nullptr && name < *previous) {
            return fmt::format("isn't sorted: {} follows {}", in_quotes(name), in_quotes(*previous));
        }
        previous = &name;
    }
    if (const std::size_t listed = std::set(level.name_index.begin(), level.name_index.end()).size();
        std::cmp_not_equal(listed, named)) {
        return fmt::format("lists {} of the {} names", listed, named);
    }
    return std::nullopt;
}

} // namespace

void Subject::attempt(const Rule& rule, std::string_view pointer, std::string_view effect,
                      const std::function<void()>& read) const {
    try {
        read();
    } catch (const Error& error) {
        add(rule, pointer, "{}, {}", error.what(), effect);
    }
}

Findings note_unchecked(const std::map<std::string, std::size_t>& tags) {
    std::vector<std::string> names;
    std::size_t count = 0;
    for (const auto& [tag, instances] : tags) {
        names.push_back(printable(tag));
        count += instances;
    }
    if (count == 0) {
        return {};
    }
    return {rules::partly_checked.in(
        {}, "only the sizes and links of {} were checked, because troupe doesn't know what their other fields mean: {}",
        counted(count, "instance"), joined(names, ", "))};
}

Findings check(const InstanceFile& file) {
    Findings findings;
    for (std::size_t i = 0; i < file.instances.size(); ++i) {
        const Subject subject{file, i, findings};
        const Instance& instance = subject.instance();
        if (instance.name.size() > longest_name) {
            subject.add(rules::name_too_long, "/name", "its name has {} characters, but the game has room for {}",
                        instance.name.size(), longest_name);
        }
        if (find_template(instance.tag) == nullptr && !instance.is_placeholder()) {
            subject.add(rules::unknown_type, "/tag", "it was not checked, because Oni has no type {}",
                        printable(instance.tag));
        }
        check_links(subject);
        for (const TypeCheck& type : type_checks) {
            if (type.tag == instance.tag && !instance.is_placeholder()) {
                type.check(subject);
            }
        }
    }
    return findings;
}

Findings check_tables(const Archive& level) {
    Findings findings;
    if (const std::optional<std::string> fault = name_index_fault(level)) {
        findings.push_back(
            rules::unsorted_names.in({}, "its name index {}, so the game would not find some instances", *fault));
    }
    std::map<std::string, std::uint32_t> counts;
    for (const Descriptor& descriptor : level.descriptors) {
        ++counts[descriptor.head.tag];
    }
    std::map<std::string, std::uint32_t> listed;
    for (const TemplateEntry& entry : level.templates) {
        listed[entry.tag] = entry.count;
        const Template* known = find_template(entry.tag);
        const std::uint64_t wanted = known == nullptr              ? entry.checksum
                                     : level.layout == Layout::mac ? known->mac_checksum
                                                                   : known->checksum;
        if (entry.checksum != wanted) {
            findings.push_back(rules::wrong_checksum.in(
                {}, "its template checksum for {} is 0x{:X}, not 0x{:X}, so the game would reject the level", entry.tag,
                entry.checksum, wanted));
        }
    }
    for (const auto& [tag, count] : counts) {
        if (listed[tag] != count) {
            findings.push_back(rules::wrong_counts.in({}, "its template table counts {} of {}, but it has {}",
                                                      listed[tag], printable(tag), count));
        }
    }
    return findings;
}

} // namespace troupe::oni
