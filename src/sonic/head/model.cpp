#include "core/fail.hpp"
#include "sonic/head/blocks.hpp"
#include "troupe/core/limits.hpp"

#include <set>

namespace troupe::sonic {
namespace {

constexpr std::size_t node_bytes = 52;
constexpr std::size_t attach_bytes = 40;
constexpr std::size_t mesh_set_bytes = 24;
constexpr std::size_t dx_mesh_set_bytes = 28;
constexpr std::size_t material_bytes = 20;
constexpr unsigned polygon_type_shift = 14;
constexpr std::uint16_t material_mask = 0x3fff;
constexpr std::uint16_t reversed_bit = 0x8000;

bool same_bits(float a, float b) {
    return bit_cast<std::uint32_t>(a) == bit_cast<std::uint32_t>(b);
}

/// 0 where each polygon states its own.
std::size_t fixed_corners(PolygonType type) {
    constexpr std::array<std::size_t, 4> corners = {3, 4, 0, 0};
    return corners.at(static_cast<std::size_t>(type));
}

std::size_t corner_count(const MeshSet& set) {
    std::size_t corners = 0;
    for (const Polygon& polygon : set.polygons) {
        corners += polygon.indices.size();
    }
    return corners;
}

Material read_material(ByteReader& reader) {
    return {reader.u32(), reader.u32(), reader.f32(), reader.u32(), reader.u32()};
}

Bytes materials_as_bytes(std::span<const Material> materials) {
    ByteWriter writer(Endian::little);
    for (const Material& material : materials) {
        writer.u32(material.diffuse);
        writer.u32(material.specular);
        writer.f32(material.exponent);
        writer.u32(material.texture);
        writer.u32(material.flags);
    }
    return writer.finish();
}

std::vector<Polygon> read_polygons(BlockReader& blocks, const std::string& part, std::uint32_t address,
                                   std::size_t count, PolygonType type) {
    if (count == 0) {
        return blocks.list(part, address, 0, 0, [](ByteReader&) { return Polygon{}; });
    }
    ByteReader reader = blocks.peek(part, address);
    std::vector<Polygon> polygons;
    within(part, [&] {
        polygons.resize(reader.count(count, 2, "polygons"));
        for (Polygon& polygon : polygons) {
            const std::size_t header = fixed_corners(type) != 0 ? fixed_corners(type) : reader.u16();
            polygon.reversed = (header & reversed_bit) != 0;
            polygon.indices.resize(reader.count(header % reversed_bit, 2, "indices"));
            for (std::uint16_t& index : polygon.indices) {
                index = reader.u16();
            }
        }
    });
    (void)blocks.block(part, address, reader.position());
    return polygons;
}

Bytes polygons_as_bytes(const MeshSet& set) {
    ByteWriter writer(Endian::little);
    for (const Polygon& polygon : set.polygons) {
        if (fixed_corners(set.type) == 0) {
            const auto count = narrow<std::int16_t>(polygon.indices.size(), "a strip's length");
            writer.u16(static_cast<std::uint16_t>(count | (polygon.reversed ? reversed_bit : 0)));
        }
        for (const std::uint16_t index : polygon.indices) {
            writer.u16(index);
        }
    }
    return writer.finish();
}

MeshSet read_mesh_set(BlockReader& blocks, const std::string& part, ByteReader reader) {
    MeshSet set;
    const std::uint16_t type_and_material = reader.u16();
    set.type = static_cast<PolygonType>(type_and_material >> polygon_type_shift);
    set.material = type_and_material & material_mask;
    const std::size_t count = reader.u16();
    set.polygons = read_polygons(blocks, part + "/polygons", reader.u32(), count, set.type);
    set.attributes = reader.u32();
    set.normals = blocks.list(part + "/normals", reader.u32(), count, vector_bytes, read_vector);
    const std::size_t corners = corner_count(set);
    set.colors = blocks.list(part + "/colors", reader.u32(), corners, 4, [](ByteReader& r) { return r.u32(); });
    set.uvs = blocks.list(part + "/uvs", reader.u32(), corners, 4, [](ByteReader& r) {
        return std::array<std::int16_t, 2>{r.i16(), r.i16()};
    });
    return set;
}

void write_mesh_set(ContainerWriter& file, const std::string& part, const MeshSet& set, ByteWriter& writer) {
    ByteWriter colors(Endian::little);
    for (const std::uint32_t color : set.colors) {
        colors.u32(color);
    }
    ByteWriter uvs(Endian::little);
    for (const auto& [u, v] : set.uvs) {
        uvs.i16(u);
        uvs.i16(v);
    }
    writer.u16(static_cast<std::uint16_t>(static_cast<unsigned>(set.type) << polygon_type_shift | set.material));
    writer.u16(narrow<std::uint16_t>(set.polygons.size(), "a mesh set's polygon count"));
    writer.u32(file.put(part + "/polygons", polygons_as_bytes(set)));
    writer.u32(set.attributes);
    writer.u32(file.put(part + "/normals", vectors_as_bytes(set.normals)));
    writer.u32(file.put(part + "/colors", colors.finish()));
    writer.u32(file.put(part + "/uvs", uvs.finish()));
}

Attach read_attach(BlockReader& blocks, const std::string& part, std::uint32_t address, bool dx) {
    ByteReader reader = blocks.block(part, address, attach_bytes);
    const std::uint32_t points = reader.u32();
    const std::uint32_t normals = reader.u32();
    const std::uint32_t point_count = reader.u32();
    const std::uint32_t mesh_sets = reader.u32();
    const std::uint32_t materials = reader.u32();
    const std::size_t mesh_set_count = reader.u16();
    const std::size_t material_count = reader.u16();
    if ((points == 0 && point_count != 0) || (mesh_sets == 0 && mesh_set_count != 0)) {
        fail("{} counts points or mesh sets, but its pointer to them is null", part);
    }

    Attach attach{.center = read_vector(reader), .radius = reader.f32()};
    attach.points = blocks.list(part + "/points", points, point_count, vector_bytes, read_vector);
    attach.normals = blocks.list(part + "/normals", normals, point_count, vector_bytes, read_vector);
    attach.materials = blocks.list(part + "/materials", materials, material_count, material_bytes, read_material);
    const std::size_t stride = dx ? dx_mesh_set_bytes : mesh_set_bytes;
    std::size_t next = 0;
    attach.mesh_sets = blocks.list(part + "/mesh_sets", mesh_sets, mesh_set_count, stride, [&](ByteReader& r) {
        return read_mesh_set(blocks, fmt::format("{}/mesh_sets/{}", part, next++), r.take(stride, "the mesh set"));
    });
    return attach;
}

std::uint32_t write_attach(ContainerWriter& file, const std::string& part, const Attach& attach) {
    const std::uint32_t materials = file.put(part + "/materials", materials_as_bytes(attach.materials));
    ByteWriter sets(Endian::little);
    for (std::size_t i = 0; i < attach.mesh_sets.size(); ++i) {
        write_mesh_set(file, fmt::format("{}/mesh_sets/{}", part, i), attach.mesh_sets[i], sets);
    }
    const std::uint32_t mesh_sets = file.put(part + "/mesh_sets", sets.finish());

    ByteWriter writer(Endian::little);
    writer.u32(file.put(part + "/points", vectors_as_bytes(attach.points)));
    writer.u32(file.put(part + "/normals", vectors_as_bytes(attach.normals)));
    writer.u32(narrow<std::uint32_t>(attach.points.size(), "a point count"));
    writer.u32(mesh_sets);
    writer.u32(materials);
    writer.u16(narrow<std::uint16_t>(attach.mesh_sets.size(), "a mesh set count"));
    writer.u16(narrow<std::uint16_t>(attach.materials.size(), "a material count"));
    write_vector(writer, attach.center);
    writer.f32(attach.radius);
    return file.put(part, writer.finish(), &attach.label);
}

/// Last to first, so that a node's child and sibling are stored before it.
void write_nodes(ContainerWriter& file, const Model& model) {
    std::map<std::optional<std::size_t>, std::uint32_t> first_child;
    for (std::size_t i = model.nodes.size(); i-- > 0;) {
        const Node& node = model.nodes[i];
        const std::string part = fmt::format("/nodes/{}", i);
        ByteWriter writer(Endian::little);
        writer.u32(node.flags);
        writer.u32(node.attach ? write_attach(file, part + "/attach", *node.attach) : 0);
        write_vector(writer, node.position);
        for (const std::int32_t angle : node.rotation) {
            writer.i32(angle);
        }
        write_vector(writer, node.scale);
        writer.u32(first_child[i]);
        writer.u32(first_child[node.parent]);
        first_child[node.parent] = file.put(part, writer.finish(), &node.label);
    }
    file.set_header_word(root_pointer_offset, first_child[std::nullopt]);
}

Model model_from_bytes(ByteView bytes) {
    ContainerReader file(bytes, model_container);
    Model model{read_nodes(file.blocks(), file.header_word(root_pointer_offset), false), file.chunks()};
    std::map<std::string, std::string*> own_labels;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        Node& node = model.nodes[i];
        own_labels[fmt::format("/nodes/{}", i)] = &node.label;
        own_labels[fmt::format("/nodes/{}/attach", i)] = node.attach ? &node.attach->label : nullptr;
    }
    model.layout = file.finish([&](const std::string& part) { return own_labels[part]; });
    return model;
}

void require_complete(std::string_view list, std::size_t size, std::size_t needed, std::string_view each) {
    if (size != 0 && size != needed) {
        fail("it has {} {}, but needs none or one for each of its {} {}", size, list, needed, each);
    }
}

void validate_mesh_set(const MeshSet& set) {
    const std::size_t corners = fixed_corners(set.type);
    for (const Polygon& polygon : set.polygons) {
        if (corners != 0 && (polygon.indices.size() != corners || polygon.reversed)) {
            fail("each of its polygons needs {} indices, and can't be reversed", corners);
        }
    }
    if (set.material > material_mask) {
        fail("its material is {}, but the format holds only 0 to {}", set.material, material_mask);
    }
    require_complete("normals", set.normals.size(), set.polygons.size(), "polygons");
    require_complete("colors", set.colors.size(), corner_count(set), "corners");
    require_complete("uvs", set.uvs.size(), corner_count(set), "corners");
}

} // namespace

bool Vector::operator==(const Vector& other) const {
    return same_bits(x, other.x) && same_bits(y, other.y) && same_bits(z, other.z);
}

bool Material::operator==(const Material& other) const {
    return diffuse == other.diffuse && specular == other.specular && same_bits(exponent, other.exponent) &&
           texture == other.texture && flags == other.flags;
}

bool Attach::operator==(const Attach& other) const {
    return label == other.label && points == other.points && normals == other.normals && mesh_sets == other.mesh_sets &&
           materials == other.materials && center == other.center && same_bits(radius, other.radius);
}

std::vector<Node> read_nodes(BlockReader& blocks, std::uint32_t root, bool dx) {
    struct Pending {
        std::uint32_t address;
        std::optional<std::size_t> parent;
        std::size_t depth = 1;
    };
    std::vector<Node> nodes;
    std::set<std::uint32_t> seen;
    std::vector<Pending> pending{{root, std::nullopt}};
    while (!pending.empty()) {
        const Pending next = pending.back();
        pending.pop_back();
        const std::string part = fmt::format("/nodes/{}", nodes.size());
        if (!seen.insert(next.address).second) {
            fail("{}: the node at {:#x} is reached twice, so the nodes don't form a tree", part, next.address);
        }
        check_limit(nodes.size() + 1, limits::sonic_nodes, "nodes");
        check_limit(next.depth, limits::nesting, "levels of parents");
        ByteReader reader = blocks.block(part, next.address, node_bytes);
        Node node{.parent = next.parent, .flags = reader.u32()};
        if (const std::uint32_t attach = reader.u32()) {
            node.attach = read_attach(blocks, part + "/attach", attach, dx);
        }
        node.position = read_vector(reader);
        node.rotation = {reader.i32(), reader.i32(), reader.i32()};
        node.scale = read_vector(reader);
        const std::uint32_t child = reader.u32();
        if (const std::uint32_t sibling = reader.u32()) {
            pending.push_back({sibling, next.parent, next.depth});
        }
        if (child != 0) {
            pending.push_back({child, nodes.size(), next.depth + 1});
        }
        nodes.push_back(std::move(node));
    }
    return nodes;
}

void validate(const Model& model) {
    validate(model.chunks);
    if (model.nodes.empty()) {
        fail("/nodes: a model needs at least one node");
    }
    check_limit(model.nodes.size(), limits::sonic_nodes, "nodes");
    std::vector<std::size_t> ancestors;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const Node& node = model.nodes[i];
        while (!ancestors.empty() && ancestors.back() != node.parent) {
            ancestors.pop_back();
        }
        if (node.parent && ancestors.empty()) {
            fail("/nodes/{}/parent: nodes stand in tree order, so this must be the node before, or one above that", i);
        }
        ancestors.push_back(i);
        check_limit(ancestors.size(), limits::nesting, "levels of parents");
        if (!node.attach) {
            continue;
        }
        const Attach& attach = *node.attach;
        within(fmt::format("/nodes/{}/attach", i),
               [&] { require_complete("normals", attach.normals.size(), attach.points.size(), "points"); });
        for (std::size_t s = 0; s < attach.mesh_sets.size(); ++s) {
            within(fmt::format("/nodes/{}/attach/mesh_sets/{}", i, s), [&] { validate_mesh_set(attach.mesh_sets[s]); });
        }
    }
}

Model read_model(const File& file) {
    return within(file.path(), [&] { return model_from_bytes(file.read()); });
}

Bytes write_model(const Model& model) {
    validate(model);
    return write_container(model, model_container, write_nodes, model_from_bytes);
}

} // namespace troupe::sonic
