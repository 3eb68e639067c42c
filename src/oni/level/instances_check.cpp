#include "oni/body/body.hpp"
#include "oni/level/checks.hpp"
#include "oni/level/linking.hpp"
#include "oni/templates/fields_json.hpp"
#include "oni/texture/texture.hpp"

#include <set>

namespace troupe::oni {
namespace {

constexpr std::string_view reimport = "Correct it in the JSON form, or import the body from glTF again.";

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
            subject.add(Severity::error, "oni.bad-link", site.pointer,
                        "this link leads to no instance, so the game would follow a wild pointer",
                        "Link it to an instance, or to null.");
        } else if (const std::string& tag = subject.file.instances[*index].tag;
                   !site.target.empty() && tag != site.target) {
            subject.add(
                Severity::error, "oni.bad-link", site.pointer,
                fmt::format("this link leads to a {}, which the game would read as a {}", printable(tag), site.target),
                fmt::format("Link it to a {}.", site.target));
        }
    }
}

/// The engine uses the links of a body without looking.
void require_links(const Subject& subject) {
    for (const Field& field : find_template(subject.instance().tag)->fields) {
        const std::vector<std::uint32_t> links =
            field.kind == Kind::link ? integers_of(subject.instance(), field.key) : std::vector<std::uint32_t>();
        if (std::find(links.begin(), links.end(), 0) != links.end()) {
            subject.add(Severity::error, "oni.missing-link", fmt::format("/{}", field.key),
                        fmt::format("a link to a {} is empty, and the game would crash on it", field.target), reimport);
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
        subject.add(
            Severity::error, "trbs.count-mismatch", "/levels",
            fmt::format("its levels of detail have from {} to {} bones, but the game draws all with one skeleton",
                        *counts.begin(), *counts.rbegin()),
            "Give every level the same bones.");
    }
}

void check_trcm(const Subject& subject) {
    require_links(subject);
    const auto bones = static_cast<std::size_t>(integer_of(subject.instance(), "bone_count"));
    if (bones > most_bones) {
        subject.add(Severity::error, "trcm.too-many-bones", "/bone_count",
                    fmt::format("it has {} bones, which overflows the engine's room for {}", bones, most_bones),
                    "Use the 19 bones of a character.");
    } else if (bones != character_bones) {
        subject.add(Severity::warning, "trcm.unusual-bone-count", "/bone_count",
                    fmt::format("it has {}, but the game's character code assumes 19", counted(bones, "bone")),
                    "Use the 19 bones of a character.");
    }
    for (const std::string_view key : {"geometry", "translations", "hierarchy"}) {
        if (const std::size_t count = linked_count(subject, key).value_or(bones); count != bones) {
            subject.add(Severity::error, "trcm.count-mismatch", fmt::format("/{}", key),
                        fmt::format("it has {} bones but {} entries in its {}, so the game would read the wrong data",
                                    bones, count, key),
                        reimport);
        }
    }
}

void check_tria(const Subject& subject) {
    const std::vector<TreeEntry> tree = read_tree(subject.instance());
    std::vector<TreeStep> steps;
    subject.attempt("tria.broken-tree", "/bones", "so the game would hang or leave bones unposed",
                    "Make the child and sibling numbers reach every bone once.", [&] { steps = walk_tree(tree); });
    for (const TreeStep& step : steps) {
        if (tree[step.bone].parent != step.parent) {
            subject.add(Severity::error, "tria.wrong-parent", fmt::format("/bones/{}/parent", step.bone),
                        fmt::format("{} gives bone {} as its parent but hangs from bone {}, so the game would see two "
                                    "different skeletons",
                                    bone_name(step.bone, tree.size()), tree[step.bone].parent, step.parent),
                        fmt::format("Set its parent to {}.", step.parent));
        }
    }
}

void check_m3gm(const Subject& subject) {
    const auto check_most = [&](std::string_view key, std::string_view what, std::size_t most) {
        const std::size_t count = linked_count(subject, key).value_or(0);
        if (count > most) {
            subject.add(Severity::error, fmt::format("m3gm.too-many-{}", what), fmt::format("/{}", key),
                        fmt::format("it has {} {}, which overflows the engine's room for {}", count, what, most),
                        "Simplify the mesh.");
        }
        return count <= most;
    };
    const bool points_fit = check_most("points", "points", most_points);
    const bool triangles_fit = check_most("face_normal_indices", "triangles", most_triangles);

    // Arrays that are linked by name are in another file, and can't be judged here.
    const std::vector<LinkSite> links = links_of(subject.instance());
    const bool at_hand = std::none_of(links.begin(), links.end(), [&](const LinkSite& site) {
        return site.target != "TXMP" && !site.target.empty() && !follow(subject.file, site.link, site.target);
    });
    if (points_fit && triangles_fit && at_hand) {
        subject.attempt("m3gm.count-mismatch", "", "so the game would read past an array", reimport,
                        [&] { std::ignore = read_geometry(subject.file, subject.instance()); });
    }
}

void check_txca(const Subject& subject) {
    const Bytes& data = subject.instance().data;
    if (const std::size_t spare = data.size() - used_size(*find_template("TXCA"), data); spare < clipper_bytes) {
        subject.add(Severity::error, "txca.no-spare-bytes", "/spare",
                    fmt::format("it has {} spare bytes after its UVs, but the engine's clipper writes {} there and "
                                "would corrupt the next instance",
                                spare, clipper_bytes),
                    R"(Set "spare" to 480 in the JSON form.)");
    }
}

void check_trma(const Subject& subject) {
    if (const std::size_t count = integers_of(subject.instance(), "textures").size(); count != character_bones) {
        subject.add(
            Severity::warning, "trma.count-mismatch", "/textures",
            fmt::format("it has {}, but a character takes one for each of its 19 bones", counted(count, "texture")),
            "List a texture for every bone.");
    }
}

void check_txmp(const Subject& subject) {
    const Instance& txmp = subject.instance();
    const auto width = static_cast<std::uint32_t>(integer_of(txmp, "width"));
    const auto height = static_cast<std::uint32_t>(integer_of(txmp, "height"));
    if (txmp.parts.empty()) {
        subject.add(Severity::error, "txmp.no-pixels", "/pixels", "it has no pixels for the game to draw",
                    "Make it from a PNG again.");
    } else if (!std::has_single_bit(width) || !std::has_single_bit(height)) {
        subject.add(Severity::warning, "txmp.not-power-of-two", "/width",
                    fmt::format("it is {}×{}, but the engine expects sides that are powers of two", width, height),
                    "Scale it to a size such as 128×256.");
    }
    if (std::max(width, height) > largest_texture) {
        subject.add(
            Severity::warning, "txmp.too-large", width > height ? "/width" : "/height",
            fmt::format("it is {}×{}, which needs the patched game: the original's limit is 256×256", width, height),
            "Scale it down if the mod must run in the original game.");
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

void Subject::add(Severity severity, std::string_view code, std::string_view pointer, std::string message,
                  std::string_view fix) const {
    findings.push_back({severity,
                        std::string(code),
                        {.pointer = fmt::format("/instances/{}{}", index, pointer)},
                        std::move(message),
                        std::string(fix)});
}

bool Subject::attempt(std::string_view code, std::string_view pointer, std::string_view effect, std::string_view fix,
                      const std::function<void()>& read) const {
    try {
        read();
        return true;
    } catch (const Error& error) {
        add(Severity::error, code, pointer, fmt::format("{}, {}", error.what(), effect), fix);
        return false;
    }
}

Findings check(const InstanceFile& file) {
    Findings findings;
    for (std::size_t i = 0; i < file.instances.size(); ++i) {
        const Subject subject{file, i, findings};
        const Instance& instance = subject.instance();
        if (instance.name.size() > longest_name) {
            subject.add(
                Severity::error, "oni.name-too-long", "/name",
                fmt::format("its name has {} characters, but the engine holds {}", instance.name.size(), longest_name),
                "Shorten it.");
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
    const auto add = [&](std::string code, std::string message) {
        findings.push_back({Severity::error,
                            std::move(code),
                            {},
                            std::move(message),
                            "Extract the level, and pack it again with troupe convert."});
    };
    if (const std::optional<std::string> fault = name_index_fault(level)) {
        add("level.unsorted-names",
            fmt::format("its name index {}, so the game's binary search would miss instances", *fault));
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
            add("level.wrong-checksum",
                fmt::format("its template checksum for {} is 0x{:X}, not 0x{:X}, so the game would reject the level",
                            entry.tag, entry.checksum, wanted));
        }
    }
    for (const auto& [tag, count] : counts) {
        if (listed[tag] != count) {
            add("level.count-mismatch",
                fmt::format("its template table counts {} of {}, but it has {}", listed[tag], printable(tag), count));
        }
    }
    return findings;
}

} // namespace troupe::oni
