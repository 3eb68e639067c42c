#include "oni/body/body.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/library.hpp"
#include "oni/level/linking.hpp"
#include "oni/motion/keys.hpp"
#include "oni/templates/fields_json.hpp"
#include "oni/texture/texture.hpp"
#include "oni/verbs/options.hpp"
#include "oni/verbs/verbs.hpp"

#include <numbers>

namespace troupe::oni::verbs {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string plain(const Json& value) {
    if (!value.is_array()) {
        return value.is_string() ? value.get<std::string>()
               : value.is_null() ? "none"
                                 : std::string(trimmed(format_json(value)));
    }
    std::vector<std::string> items;
    std::transform(value.begin(), value.end(), std::back_inserter(items), plain);
    return items.empty() ? "none" : joined(items, ", ");
}

LinkNamer names_of(const InstanceFile& file) {
    return [&](std::uint32_t link) {
        const std::optional<std::size_t> index = index_of(link, file.instances.size());
        return index ? Json(file.instances[*index].name) : Json();
    };
}

/// Some of the subject's fields, a line each.
Description describe_fields(const InstanceFile& file, std::initializer_list<std::string_view> keys) {
    Description description;
    Rows rows;
    for (const std::string_view key : keys) {
        const Json& value = description.json[std::string(key)] = get_field(file.instances[0], key, names_of(file));
        rows.push_back({std::string(key), plain(value)});
    }
    description.text = '\n' + format_table(rows);
    return description;
}

/// The lines that lead from the root to a bone.
std::string branch_to(const Body& body, std::size_t bone) {
    std::string branch;
    for (std::size_t at = bone; at != 0; at = body.bones[at].parent) {
        const bool has_sibling =
            std::any_of(std::find(body.order.begin(), body.order.end(), at) + 1, body.order.end(),
                        [&](std::size_t other) { return body.bones[other].parent == body.bones[at].parent; });
        branch.insert(0, at == bone ? (has_sibling ? "├─ " : "└─ ") : (has_sibling ? "│  " : "   "));
    }
    return branch;
}

Description describe_body(const InstanceFile& file) {
    const Body body = read_body(file);
    std::vector<std::size_t> triangles;
    for (std::size_t lod = 0; lod < (file.instances[0].tag == "TRBS" ? levels_of_detail : 1); ++lod) {
        triangles.push_back(triangle_count(read_body(file, 0, lod)));
    }
    Json bones = Json::array();
    for (const Bone& bone : body.bones) {
        bones.push_back({{"name", bone_name(bones.size(), body.bones.size())},
                         {"parent", bones.empty() ? Json() : Json(bone.parent)},
                         {"translation", bone.translation},
                         {"points", bone.geometry.points.size()},
                         {"triangles", bone.geometry.triangles.size()}});
    }
    Rows rows{{"#", "bone", "x", "y", "z", "triangles"}};
    for (const std::size_t index : body.order) {
        const Bone& bone = body.bones[index];
        rows.push_back({std::to_string(index), branch_to(body, index) + bone_name(index, body.bones.size())});
        for (const float value : bone.translation) {
            rows.back().push_back(fmt::format("{:.3f}", std::abs(value) < 0.0005F ? 0 : value));
        }
        rows.back().push_back(std::to_string(bone.geometry.triangles.size()));
    }
    return {fmt::format(", {}, {} triangles{}\n{}", counted(body.bones.size(), "bone"), plain(triangles),
                        triangles.size() > 1 ? " from the least detail to the most" : "", format_table(rows)),
            {{"lod_triangles", triangles}, {"bones", bones}}};
}

Description describe_animation(const InstanceFile& file) {
    const Instance& tram = file.instances[0];
    Description description = describe_fields(
        file, {"frames", "type", "from_state", "to_state", "variant", "flags", "direct_animations", "key_size"});
    std::size_t keys = 0;
    for (const Stream& stream : read_rotations(tram).streams) {
        description.json["keys_per_bone"].push_back(stream.size());
        keys += stream.size();
    }
    description.text.insert(0,
                            fmt::format(", {:.2f} s, {}", static_cast<double>(integer_of(tram, "frames")) / frame_rate,
                                        counted(keys, "key")));
    for (const std::string_view key :
         {"attacks", "self_damage", "motion_blurs", "shortcuts", "footsteps", "particles", "sounds"}) {
        description.json[std::string(key)] = get_field(tram, key);
    }
    for (const Json& attack : description.json["attacks"]) {
        description.text += fmt::format("  attack on frames {}–{} with {}: {} damage, {}\n", plain(attack["start"]),
                                        plain(attack["end"]), plain(attack["bones"]), plain(attack["damage"]),
                                        plain(attack["hit_type"]));
    }
    const Json& part = description.json["throw"] = get_field(tram, "throw");
    if (!part.is_null()) {
        description.text +=
            fmt::format("  throw: reaches {}. The victim stands at {}, is turned by {:.1f}°, and plays {}\n",
                        plain(part["distance"]), plain(part["position"]),
                        part["angle"].get<float>() * 180 / std::numbers::pi, plain(part["target_type"]));
    }
    return description;
}

Description describe_collection(const InstanceFile& file) {
    Description description = describe_fields(file, {"parent"});
    Rows rows{{"animation", "weight"}};
    for (const Json& entry :
         description.json["animations"] = get_field(file.instances[0], "animations", names_of(file))) {
        rows.push_back({plain(entry["animation"]), plain(entry["weight"])});
    }
    description.text =
        fmt::format(", {}{}{}", counted(rows.size() - 1, "animation"), description.text, format_table(rows));
    return description;
}

Description describe_textures(const InstanceFile& file) {
    const Json textures = get_field(file.instances[0], "textures", names_of(file));
    Rows rows;
    for (const Json& texture : textures) {
        rows.push_back({bone_name(rows.size(), textures.size()), plain(texture)});
    }
    return {'\n' + format_table(rows), {{"textures", textures}}};
}

Description describe_texture(const InstanceFile& file) {
    Description description = describe_fields(file, {"width", "height", "format", "flags", "environment_map"});
    description.json["pixel_format"] = description.json["format"];
    description.json.erase("format");
    description.json["mipmaps"] = mip_levels(file.instances[0]).size();
    return description;
}

Description describe_character(const InstanceFile& file) {
    return describe_fields(file, {"body_set", "body_textures", "animations", "aiming_screens", "health",
                                  "min_body_size_factor", "max_body_size_factor"});
}

struct Describer {
    std::string_view tag;
    std::string_view title;
    Description (*describe)(const InstanceFile&);
};

constexpr auto describers = std::to_array<Describer>({
    {"ONCC", "character", describe_character},
    {"TRBS", "body", describe_body},
    {"TRCM", "body", describe_body},
    {"TRAM", "animation", describe_animation},
    {"TRAC", "animation collection", describe_collection},
    {"TRMA", "texture list", describe_textures},
    {"TXMP", "texture", describe_texture},
});

Description describe_file(const InstanceFile& file) {
    const Instance& subject = file.instances[0];
    Description description{"Oni instance " + printable(subject.name), {{"name", subject.name}, {"tag", subject.tag}}};
    for (const Describer& describer : describers) {
        if (describer.tag == subject.tag) {
            const Description details = describer.describe(file);
            description.text = fmt::format("Oni {} {}{}", describer.title, printable(subject.name), details.text);
            description.json.update(details.json);
        }
    }
    return description;
}

/// A character is shown with its skeleton, if its body is at hand.
Description describe_entry(Library& library, const Entry& entry) {
    Description description =
        describe_file(library.gather(std::array{&entry}, {"TRCM", "TRGA", "TRTA", "TRIA", "M3GM"}));
    if (const Json body = description.json.value("body_set", Json()); body.is_string()) {
        if (const Entry* found = library.find(body.get<std::string>()); found != nullptr && found->tag() == "TRBS") {
            const Description skeleton = describe_entry(library, *found);
            description.text += skeleton.text;
            description.json["body"] = skeleton.json;
        }
    }
    return description;
}

Description describe_level(std::span<const Instance> heads, Layout layout, std::uint32_t id) {
    Json members = Json::array();
    Json placeholders = Json::array();
    std::map<std::string, std::size_t> tags;
    std::set<std::string> names;
    for (const Instance& head : heads) {
        ++tags[head.tag];
        if (head.is_placeholder()) {
            placeholders.push_back(head.name);
        } else if (head.is_named()) {
            members.push_back({{"name", head.name}, {"tag", head.tag}});
            names.insert(head.name);
        }
    }
    std::string text = fmt::format(
        "Oni level {} in the {} layout: {}, of which {} are named and {} are links to other files\n", level_number(id),
        layout == Layout::pc ? "PC" : "Mac", counted(heads.size(), "instance"), members.size(), placeholders.size());
    for (const std::string& name : names) {
        text += fmt::format("  {}\n", printable(name));
    }
    return {text,
            {{"layout", std::string(name_of(layouts, layout))},
             {"level_id", format_id(id)},
             {"instances", heads.size()},
             {"tags", tags},
             {"members", members},
             {"placeholders", placeholders}}};
}

Description describe_input(const Job& job, const Input& input) {
    if (input.format != level_format || job.options.has(option::select)) {
        Library library(job, std::span(&input, 1));
        const std::vector<const Entry*> selected = library.selected();
        return describe_entry(library, selected.empty() ? library.given().front() : *selected.back());
    }
    if (input.is_json) {
        const InstanceFile level = read_document(input, job.files);
        return describe_level(level.instances, level.layout, level.level_id);
    }
    const Archive level(input, job.files);
    std::vector<Instance> heads;
    heads.reserve(level.descriptors.size());
    for (const Descriptor& descriptor : level.descriptors) {
        heads.push_back(descriptor.head);
    }
    return describe_level(heads, level.layout, level.level_id());
}

} // namespace

void info(Job& job) {
    for (const Input& input : job.inputs) {
        const Description description = within(input.path(), [&] { return describe_input(job, input); });
        job.describe(input, description.text, description.json);
    }
}

} // namespace troupe::oni::verbs
