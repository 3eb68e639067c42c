#include "core/bytes/bits.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "sonic/documents.hpp"
#include "sonic/head/blocks.hpp"
#include "sonic/head/head.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::sonic {
namespace {

constexpr auto polygon_types = std::to_array<Named<PolygonType>>({
    {PolygonType::triangles, "triangles"},
    {PolygonType::quads, "quads"},
    {PolygonType::ngons, "ngons"},
    {PolygonType::strips, "strips"},
});

constexpr auto channel_names = std::to_array<Named<Motion::Channel>>({
    {Motion::position, "position"},
    {Motion::rotation, "rotation"},
    {Motion::scale, "scale"},
    {Motion::points, "points"},
    {Motion::normals, "normals"},
});

template <class List, class Encode> Json list_json(const List& list, Encode encode) {
    Json json = Json::array();
    for (const auto& item : list) {
        json.push_back(encode(item));
    }
    return json;
}

template <class Decode> auto list_from(const std::vector<JsonView>& items, Decode decode) {
    std::vector<decltype(decode(items.front()))> list;
    list.reserve(items.size());
    for (const JsonView& item : items) {
        list.push_back(decode(item));
    }
    return list;
}

/// Leaves out a list that is empty.
void put_list(Json& object, std::string_view key, Json list) {
    if (!list.empty()) {
        object[std::string(key)] = std::move(list);
    }
}

/// Labels are UTF-8 by convention only.
Json text_json(const std::string& text) {
    return is_utf8(text) ? Json(text) : Json{{"hex", to_hex(as_bytes(text))}};
}

std::string text_from(const JsonView& json) {
    return json.json().is_object() ? std::string(as_text(json["hex"].hex())) : json.as<std::string>();
}

/// One that the binary file can't hold is refused here, where its place is known.
std::string label_from(const JsonView& json, std::size_t most_bytes = limits::sonic_label_bytes) {
    std::string label = text_from(json);
    if (label.find('\0') != std::string::npos) {
        json.fail("the label holds a NUL");
    }
    if (label.size() > most_bytes) {
        json.fail(fmt::format("{} bytes in a label is past troupe's limit of {}", label.size(), most_bytes));
    }
    return label;
}

std::string label_or(const JsonView& object, std::string fallback) {
    const std::optional<JsonView> label = object.find("label");
    return label ? label_from(*label) : std::move(fallback);
}

std::uint32_t hex_word_from(const JsonView& json) {
    const std::optional<std::uint32_t> word = parse_id(json.as<std::string>());
    if (!word) {
        json.fail("expected eight hexadecimal digits");
    }
    return *word;
}

std::uint32_t hex_word_or(const JsonView& object, std::string_view key, std::uint32_t fallback) {
    const std::optional<JsonView> member = object.find(key);
    return member ? hex_word_from(*member) : fallback;
}

Json vector_json(const Vector& vector) {
    return {vector.x, vector.y, vector.z};
}

Vector vector_from(const JsonView& json) {
    const auto [x, y, z] = json.as<std::array<float, 3>>();
    return {x, y, z};
}

Vector vector_or(const JsonView& object, std::string_view key, Vector fallback) {
    const std::optional<JsonView> member = object.find(key);
    return member ? vector_from(*member) : fallback;
}

Bytes padded_text(std::string_view text) {
    Bytes body = to_bytes(text);
    body.resize(round_up(body.size() + 1, 4));
    return body;
}

Json chunk_json(const Chunk& chunk) {
    const std::string text(before_nul(as_text(chunk.body)));
    const bool is_text = is_utf8(text) && padded_text(text) == chunk.body;
    return {{"tag", text_json(chunk.tag)}, is_text ? Json{"text", text} : Json{"hex", to_hex(chunk.body)}};
}

Chunk chunk_from(const JsonView& json) {
    const std::optional<JsonView> text = json.find("text");
    json.allow_keys({"tag", text ? "text" : "hex"});
    return {text_from(json["tag"]), text ? padded_text(text->as<std::string>()) : json["hex"].hex()};
}

Json layout_json(const Layout& layout) {
    Json json{{"version", layout.version}, {"data_end", layout.data_end}, {"has_metadata", layout.has_metadata}};
    if (layout.label_chunk) {
        json["label_chunk"] = *layout.label_chunk;
    }
    json["blocks"] = list_json(layout.blocks, [](const Layout::Block& block) {
        return Json::array({block.part, block.offset, block.size, text_json(block.label)});
    });
    put_list(json, "gaps", list_json(layout.gaps, [](const Layout::Gap& gap) {
                 return Json::array({gap.offset, to_hex(gap.bytes)});
             }));
    if (!layout.tail.empty()) {
        json["tail"] = to_hex(layout.tail);
    }
    return json;
}

Layout layout_from(const JsonView& json) {
    json.allow_keys({"version", "data_end", "has_metadata", "label_chunk", "blocks", "gaps", "tail"});
    Layout layout{json["version"].as<std::uint8_t>(), json["data_end"].as<std::uint32_t>(),
                  json.get("has_metadata", true)};
    if (const std::optional<JsonView> position = json.find("label_chunk")) {
        layout.label_chunk = position->as<std::uint32_t>();
    }
    layout.blocks = list_from(json.items_of("blocks"), [](const JsonView& block) {
        const std::vector<JsonView> f = block.items(4);
        return Layout::Block{f[0].as<std::string>(), f[1].as<std::uint32_t>(), f[2].as<std::uint32_t>(),
                             label_from(f[3])};
    });
    layout.gaps = list_from(json.items_of("gaps"), [](const JsonView& gap) {
        const std::vector<JsonView> fields = gap.items(2);
        return Layout::Gap{fields[0].as<std::uint32_t>(), fields[1].hex()};
    });
    if (const std::optional<JsonView> tail = json.find("tail")) {
        layout.tail = tail->hex();
    }
    return layout;
}

/// Before version 2, a motion's label isn't in the table of labels, and may have any length.
std::string motion_label_from(const JsonView& json) {
    const std::optional<JsonView> label = json.find("label");
    const std::optional<JsonView> layout = json.find("layout");
    const bool is_old = layout && (*layout)["version"].as<std::uint8_t>() < first_version_with_chunks;
    return label && is_old ? label_from(*label, limits::sonic_model_bytes) : label_or(json, "animation");
}

/// What models and motions both end with.
template <class Document> void put_container(Json& json, const Document& document) {
    put_list(json, "chunks", list_json(document.chunks, chunk_json));
    if (document.layout.data_end != 0) {
        json["layout"] = layout_json(document.layout);
    }
}

template <class Document> void take_container(const JsonView& json, Document& document) {
    document.chunks = list_from(json.items_of("chunks"), chunk_from);
    if (const std::optional<JsonView> layout = json.find("layout")) {
        document.layout = layout_from(*layout);
    }
    validate(document);
}

Json material_json(const Material& material) {
    return {{"diffuse", format_id(material.diffuse)},
            {"specular", format_id(material.specular)},
            {"exponent", material.exponent},
            {"texture", material.texture},
            {"flags", format_id(material.flags)}};
}

Material material_from(const JsonView& json) {
    json.allow_keys({"diffuse", "specular", "exponent", "texture", "flags"});
    const Material usual;
    return {hex_word_or(json, "diffuse", usual.diffuse), hex_word_or(json, "specular", usual.specular),
            json.get("exponent", usual.exponent), json.get("texture", usual.texture),
            hex_word_or(json, "flags", usual.flags)};
}

Json mesh_set_json(const MeshSet& set) {
    Json json{{"type", name_of(polygon_types, set.type)}, {"material", set.material}};
    if (set.attributes != 0) {
        json["attributes"] = set.attributes;
    }
    json["polygons"] = list_json(set.polygons, [](const Polygon& polygon) {
        return polygon.reversed ? Json{{"reversed", polygon.indices}} : Json(polygon.indices);
    });
    put_list(json, "normals", list_json(set.normals, vector_json));
    put_list(json, "colors", list_json(set.colors, format_id));
    put_list(json, "uvs", Json(set.uvs));
    return json;
}

Polygon polygon_from(const JsonView& json) {
    const bool reversed = json.json().is_object();
    if (reversed) {
        json.allow_keys({"reversed"});
    }
    return {(reversed ? json["reversed"] : json).as<std::vector<std::uint16_t>>(), reversed};
}

MeshSet mesh_set_from(const JsonView& json) {
    json.allow_keys({"type", "material", "attributes", "polygons", "normals", "colors", "uvs"});
    return {json["type"].one_of(polygon_types, "polygon type").value,
            json.get<std::uint16_t>("material", 0),
            json.get<std::uint32_t>("attributes", 0),
            list_from(json["polygons"].items(), polygon_from),
            list_from(json.items_of("normals"), vector_from),
            list_from(json.items_of("colors"), hex_word_from),
            json.get<decltype(MeshSet::uvs)>("uvs", {})};
}

Json attach_json(const Attach& attach) {
    Json json{{"label", text_json(attach.label)}, {"center", vector_json(attach.center)}, {"radius", attach.radius}};
    json["points"] = list_json(attach.points, vector_json);
    put_list(json, "normals", list_json(attach.normals, vector_json));
    put_list(json, "materials", list_json(attach.materials, material_json));
    put_list(json, "mesh_sets", list_json(attach.mesh_sets, mesh_set_json));
    return json;
}

Attach attach_from(const JsonView& json, std::size_t node) {
    json.allow_keys({"label", "center", "radius", "points", "normals", "materials", "mesh_sets"});
    return {label_or(json, fmt::format("attach_{}", node)),
            list_from(json["points"].items(), vector_from),
            list_from(json.items_of("normals"), vector_from),
            list_from(json.items_of("mesh_sets"), mesh_set_from),
            list_from(json.items_of("materials"), material_from),
            vector_or(json, "center", {}),
            json.get("radius", 0.0F)};
}

Json node_json(const Node& node) {
    Json json{{"label", text_json(node.label)},
              {"parent", node.parent ? Json(*node.parent) : Json()},
              {"flags", node.flags},
              {"position", vector_json(node.position)},
              {"rotation", node.rotation},
              {"scale", vector_json(node.scale)}};
    if (node.attach) {
        json["attach"] = attach_json(*node.attach);
    }
    return json;
}

Node node_from(const JsonView& json, std::size_t index) {
    json.allow_keys({"label", "parent", "flags", "position", "rotation", "scale", "attach"});
    Node node{.label = label_or(json, fmt::format("object_{}", index)),
              .flags = json.get<std::uint32_t>("flags", 0),
              .position = vector_or(json, "position", {}),
              .rotation = json.get<Angles>("rotation", {}),
              .scale = vector_or(json, "scale", {1, 1, 1})};
    if (const std::optional<JsonView> parent = json.find("parent")) {
        node.parent = parent->as<std::uint32_t>();
    }
    if (const std::optional<JsonView> attach = json.find("attach")) {
        node.attach = attach_from(*attach, index);
    }
    return node;
}

template <class Value> Json key_json(const Key<Value>& key) {
    Json json{{"frame", key.frame}};
    if constexpr (std::is_same_v<Value, Vector>) {
        json["value"] = vector_json(key.value);
    } else if constexpr (std::is_same_v<Value, Angles>) {
        json["value"] = key.value;
    } else {
        json["value"] = list_json(key.value, vector_json);
    }
    return json;
}

template <class Value> void add_key(std::vector<Key<Value>>& keys, const JsonView& json) {
    json.allow_keys({"frame", "value"});
    Key<Value> key{json["frame"].as<std::uint32_t>()};
    if constexpr (std::is_same_v<Value, Vector>) {
        key.value = vector_from(json["value"]);
    } else if constexpr (std::is_same_v<Value, Angles>) {
        key.value = json["value"].as<Angles>();
    } else {
        key.value = list_from(json["value"].items(), vector_from);
    }
    keys.push_back(std::move(key));
}

Json entry_json(const NodeMotion& entry) {
    Json json = Json::object();
    for_each_channel(entry, [&](Motion::Channel, std::string_view name, const auto& keys) {
        put_list(json, name, list_json(keys, [](const auto& key) { return key_json(key); }));
    });
    return json;
}

NodeMotion entry_from(const JsonView& json) {
    json.allow_keys({"position", "rotation", "scale", "points", "normals"});
    NodeMotion entry;
    for_each_channel(entry, [&](Motion::Channel, std::string_view name, auto& keys) {
        for (const JsonView& key : json.items_of(name)) {
            add_key(keys, key);
        }
    });
    return entry;
}

} // namespace

Json to_json(const Model& model) {
    Json json = new_document(model_format);
    json["nodes"] = list_json(model.nodes, node_json);
    put_container(json, model);
    return json;
}

Model model_from_json(const JsonView& json) {
    json.expect_schema(model_format);
    json.allow_keys({"nodes", "chunks", "layout"});
    Model model;
    for (const JsonView& node : json["nodes"].items()) {
        model.nodes.push_back(node_from(node, model.nodes.size()));
    }
    take_container(json, model);
    return model;
}

Json to_json(const Motion& motion) {
    Json json = new_document(motion_format);
    json["label"] = text_json(motion.label);
    json["frames"] = motion.frames;
    json["channels"] = Json::array();
    for (const auto& channel : channel_names) {
        if ((motion.channels & channel.value) != 0) {
            json["channels"].push_back(channel.name);
        }
    }
    json["flags"] = motion.flags;
    json["short_rotations"] = motion.short_rotations;
    json["nodes"] = list_json(motion.nodes, entry_json);
    put_container(json, motion);
    return json;
}

Motion motion_from_json(const JsonView& json) {
    json.expect_schema(motion_format);
    json.allow_keys({"label", "frames", "channels", "flags", "short_rotations", "nodes", "chunks", "layout"});
    Motion motion{.label = motion_label_from(json), .frames = json["frames"].as<std::uint32_t>(), .channels = 0};
    for (const JsonView& channel : json["channels"].items()) {
        motion.channels |= channel.one_of(channel_names, "channel").value;
    }
    motion.flags = json.get("flags", static_cast<std::uint16_t>(std::popcount(motion.channels)));
    motion.short_rotations = json.get("short_rotations", false);
    motion.nodes = list_from(json["nodes"].items(), entry_from);
    take_container(json, motion);
    return motion;
}

} // namespace troupe::sonic
