#include "oni/templates/templates.hpp"

#include <unordered_map>

namespace troupe::oni {
namespace table {
namespace {

/// TRGA, TRTA, TRIA and TRMA have an element for each bone.
Template per_bone(std::string_view tag, const Field& element) {
    return {tag, {element.list(Kind::u16, 0x1E)}};
}

Template mesh_array(std::string_view tag, const Field& element, std::size_t spare = 0) {
    return {tag, {element.list(Kind::u32, 0x1C)}, spare};
}

std::vector<Template> body_templates() {
    return {
        {"TRBS", {link("levels", 0x08, "TRCM").times(5)}},
        {"TRCM",
         {u32("polygon_count", 0x08), u16("bone_count", 0x0C), text("source_name", 0x10, 64),
          link("geometry", 0x5C, "TRGA"), link("translations", 0x60, "TRTA"), link("hierarchy", 0x64, "TRIA")}},
        per_bone("TRGA", link("meshes", 0x20, "M3GM")),
        per_bone("TRTA", vec3("translations", 0x20)),
        per_bone("TRIA", record("bones", 0x20, 4, {u8("parent", 0), u8("child", 1), u8("sibling", 2)})),
        per_bone("TRMA", link("textures", 0x20, "TXMP")),
        {"M3GM",
         {u32("flags", 0x08), link("points", 0x0C, "PNTA"), link("normals", 0x10, "VCRA"),
          link("face_normals", 0x14, "VCRA"), link("uvs", 0x18, "TXCA"), link("strips", 0x1C, "IDXA"),
          link("face_normal_indices", 0x20, "IDXA"), link("texture", 0x24, "TXMP"), link("animation", 0x28, "")}},
        {"PNTA",
         {vec3("min", 0x14), vec3("max", 0x20), vec3("center", 0x2C), f32("radius", 0x38),
          vec3("points", 0x40).list(Kind::u32, 0x3C)}},
        mesh_array("VCRA", vec3("vectors", 0x20)),
        mesh_array("TXCA", vec2("uvs", 0x20), clipper_bytes),
        mesh_array("IDXA", u32("indices", 0x20)),
    };
}

std::vector<Template> texture_templates() {
    static const Names flags = numbered("HasMipMaps - NoUWrap NoVWrap - - AnimBackToBack AnimRandom AnimUseLocalTime "
                                        "HasEnvMap AdditiveBlend - LittleEndian RunTime AnimIgnoreGameTime Shield "
                                        "Cloak Daodan");
    static const Names formats = numbered("bgra4444 bgr555 bgra5551 - - - - rgba bgr dxt1");
    return {
        {"TXMP",
         {text("source_name", 0x08, 128), u32("flags", 0x88).mask(flags), u16("width", 0x8C), u16("height", 0x8E),
          u32("format", 0x90).named(formats), link("animation", 0x94, "TXAN"), link("environment_map", 0x98, "TXMP"),
          Field{"pixels", 0x9C, Kind::pixels}.part(Shape::part_alone)}},
    };
}

} // namespace

Field u8(std::string_view key, std::size_t offset) {
    return {key, offset, Kind::u8, 1};
}
Field u16(std::string_view key, std::size_t offset) {
    return {key, offset, Kind::u16, 2};
}
Field u32(std::string_view key, std::size_t offset) {
    return {key, offset, Kind::u32, 4};
}
Field i16(std::string_view key, std::size_t offset) {
    return {key, offset, Kind::i16, 2};
}
Field f32(std::string_view key, std::size_t offset) {
    return {key, offset, Kind::f32, 4};
}
Field vec2(std::string_view key, std::size_t offset) {
    return {key, offset, Kind::vec2, 8};
}
Field vec3(std::string_view key, std::size_t offset) {
    return {key, offset, Kind::vec3, 12};
}
Field text(std::string_view key, std::size_t offset, std::size_t size) {
    return {key, offset, Kind::text, size};
}

Field link(std::string_view key, std::size_t offset, std::string_view target) {
    return {.key = key, .offset = offset, .kind = Kind::link, .size = 4, .target = target};
}

Field record(std::string_view key, std::size_t offset, std::size_t size, std::vector<Field> fields) {
    return {.key = key, .offset = offset, .kind = Kind::record, .size = size, .fields = std::move(fields)};
}

Names numbered(std::string_view words, std::int64_t first, const Names& more) {
    Names names;
    for (const std::string_view word : split(words, ' ')) {
        if (word != "-") {
            names.push_back({first, word});
        }
        ++first;
    }
    names.insert(names.end(), more.begin(), more.end());
    return names;
}

} // namespace table

namespace {

template <class T> Field with(Field field, T Field::*member, T value) {
    field.*member = value;
    return field;
}

const Field& field_among(const std::vector<Field>& fields, std::string_view owner, std::string_view key) {
    for (const Field& field : fields) {
        if (field.key == key) {
            return field;
        }
    }
    fail("a {} has no {}", owner, key);
}

} // namespace

Field Field::times(std::size_t fixed_count) const {
    return with(part(Shape::array), &Field::count, fixed_count);
}
Field Field::list(Kind counter, std::size_t counter_offset) const {
    return part(counter, counter_offset).part(Shape::list);
}
Field Field::part(Kind counter, std::size_t counter_offset) const {
    return with(with(part(Shape::part), &Field::count_kind, counter), &Field::count_offset, counter_offset);
}
Field Field::part(Shape part_shape) const {
    return with(*this, &Field::shape, part_shape);
}
Field Field::named(const Names& values) const {
    return with(*this, &Field::names, &values);
}
Field Field::mask(const Names& bits) const {
    return with(named(bits), &Field::is_mask, true);
}
Field Field::initially(std::int64_t value) const {
    return with(*this, &Field::initial, value);
}
Field Field::xml(std::string_view path) const {
    return with(*this, &Field::xpath, path);
}

const std::vector<Template>& all_templates() {
    static const std::vector<Template> templates = [] {
        std::vector<Template> all = table::opaque_templates();
        for (const auto group : {table::body_templates, table::texture_templates, table::animation_templates,
                                 table::character_templates}) {
            for (Template& each : group()) {
                Template& type =
                    *std::find_if(all.begin(), all.end(), [&](const Template& t) { return t.tag == each.tag; });
                type.fields = std::move(each.fields);
                type.spare = each.spare;
                type.is_opaque = false;
            }
        }
        return all;
    }();
    return templates;
}

const Template* find_template(std::string_view tag) {
    static const auto by_tag = [] {
        std::unordered_map<std::string_view, const Template*> map;
        for (const Template& each : all_templates()) {
            map.emplace(each.tag, &each);
        }
        return map;
    }();
    const auto found = by_tag.find(tag);
    return found == by_tag.end() ? nullptr : found->second;
}

const Template* find_described(std::string_view tag) {
    const Template* found = find_template(tag);
    return found != nullptr && !found->is_opaque ? found : nullptr;
}

const Field& field_of(std::string_view tag, std::string_view key) {
    const Template* found = find_described(tag);
    if (found == nullptr) {
        fail("troupe doesn't know the fields of a {}", printable(tag));
    }
    return field_among(found->fields, tag, key);
}

const Field& member_of(const Field& record, std::string_view key) {
    return field_among(record.fields, record.key, key);
}

const Names& bone_names() {
    static const Names names = table::numbered(
        "pelvis left_thigh left_calf left_foot right_thigh right_calf right_foot mid chest neck head left_shoulder "
        "left_biceps left_wrist left_handfist right_shoulder right_biceps right_wrist right_handfist",
        0,
        table::numbered("Pelvis LeftThigh LeftCalf LeftFoot RightThigh RightCalf RightFoot Mid Chest Neck Head "
                        "LeftShoulder LeftArm LeftWrist LeftFist RightShoulder RightArm RightWrist RightFist"));
    return names;
}

} // namespace troupe::oni
