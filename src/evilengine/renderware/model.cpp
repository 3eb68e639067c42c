#include "evilengine/renderware/model.hpp"

#include "core/fail.hpp"
#include "evilengine/renderware/geometry.hpp"

namespace troupe::evilengine::renderware {
namespace {

namespace geometry_flag {
constexpr std::uint32_t one_uv_set = 0x04;
constexpr std::uint32_t vertex_colors = 0x08;
constexpr std::uint32_t material_colors = 0x40;
constexpr std::uint32_t two_uv_sets = 0x80;
constexpr std::uint32_t native = 0x01000000;
} // namespace geometry_flag

scene::Wrap wrap_of(unsigned addressing) {
    constexpr std::array<scene::Wrap, 4> modes{scene::Wrap::repeat, scene::Wrap::repeat, scene::Wrap::mirror,
                                               scene::Wrap::clamp};
    return modes.at(std::min(addressing, 3U));
}

Material read_material(ByteReader chunk, bool uses_color) {
    constexpr std::size_t longest_name = 255;
    ByteReader in = take_chunk(chunk, Chunk::fields, "a material");
    in.skip(sizeof(std::uint32_t));
    const ByteView color = in.bytes(4);
    Material material;
    if (uses_color) {
        material.color = {color[0], color[1], color[2], color[3]};
    }
    if (std::optional<ByteReader> texture = next_chunk(chunk, Chunk::texture, "a material")) {
        const unsigned addressing = take_chunk(*texture, Chunk::fields, "a material's texture").bytes(2)[1];
        const std::string_view name = as_text(take_chunk(*texture, Chunk::string, "a texture's name").rest());
        material.texture = name.substr(0, std::min(name.find('\0'), longest_name));
        material.wrap = {wrap_of(addressing & 15U), wrap_of(addressing >> 4U)};
    }
    return material;
}

std::vector<Material> read_materials(ByteReader list, bool uses_color) {
    ByteReader in = take_chunk(list, Chunk::fields, "the list of materials");
    std::vector<Material> materials;
    for (std::size_t left = in.count(in.u32(), sizeof(std::int32_t), "materials"); left > 0; --left) {
        const std::int32_t earlier = in.i32();
        if (earlier >= std::ssize(materials)) {
            in.fail("a material repeats one that comes later");
        }
        materials.push_back(earlier < 0 ? read_material(take_chunk(list, Chunk::material, "a material"), uses_color)
                                        : materials[earlier]);
    }
    return materials;
}

template <class Vector> std::vector<Vector> read_vectors(ByteReader& in, std::uint32_t count) {
    std::vector<Vector> vectors(in.count(count, sizeof(Vector), "vertices"));
    std::generate(vectors.begin(), vectors.end(), [&] { return read_vector<Vector>(in); });
    return vectors;
}

std::uint32_t uv_sets_of(std::uint32_t flags) {
    if (const std::uint32_t stated = flags >> 16U & 0xFFU; stated > 0) {
        return stated;
    }
    return (flags & geometry_flag::two_uv_sets) != 0 ? 2 : flags / geometry_flag::one_uv_set & 1U;
}

struct GeometryHeader {
    std::uint32_t flags, triangles, vertices, morph_targets;
};

void read_plain_geometry(ByteReader in, const GeometryHeader& header, Geometry& geometry) {
    constexpr std::size_t bounding_sphere_bytes = 16;
    in.skip((header.flags & geometry_flag::vertex_colors) != 0 ? std::uint64_t{4} * header.vertices : 0);
    if (const std::uint64_t sets = uv_sets_of(header.flags); sets > 0) {
        geometry.uvs = read_vectors<glm::vec2>(in, header.vertices);
        in.skip((sets - 1) * sizeof(glm::vec2) * header.vertices);
    }
    geometry.triangles.resize(in.count(header.triangles, 4 * sizeof(std::uint16_t), "triangles"));
    for (Triangle& triangle : geometry.triangles) {
        triangle.corners[1] = in.u16();
        triangle.corners[0] = in.u16();
        triangle.material = in.u16();
        triangle.corners[2] = in.u16();
    }
    in.skip(bounding_sphere_bytes);
    const bool has_positions = in.u32() != 0;
    const bool has_normals = in.u32() != 0;
    if (!has_positions && header.vertices > 0) {
        in.fail("the vertices have no positions");
    }
    geometry.positions = read_vectors<glm::vec3>(in, header.vertices);
    geometry.normals = read_vectors<glm::vec3>(in, has_normals ? header.vertices : 0);
}

/// Exporters leave rubbish in normals and UVs that nothing shows, so those are only mended.
void validate(Geometry& geometry) {
    for (const glm::vec3& position : geometry.positions) {
        if (!is_sane(position.x) || !is_sane(position.y) || !is_sane(position.z)) {
            fail("a vertex lies at no place in space");
        }
    }
    for (glm::vec2& uv : geometry.uvs) {
        uv = is_sane(uv.x) && is_sane(uv.y) ? uv : glm::vec2(0);
    }
    for (const Triangle& triangle : geometry.triangles) {
        const std::uint32_t last = *std::max_element(triangle.corners.begin(), triangle.corners.end());
        if (last >= geometry.positions.size()) {
            fail("a triangle uses vertex {}, but there are {}", last, geometry.positions.size());
        }
        if (triangle.material >= geometry.materials.size()) {
            fail("a triangle uses material {}, but there are {}", triangle.material, geometry.materials.size());
        }
    }
}

/// Returns the inverse bind matrices of its skin, if it has one.
std::vector<glm::mat4> read_geometry(ByteReader chunk, Geometry& geometry) {
    ByteReader in = take_chunk(chunk, Chunk::fields, "the geometry");
    const GeometryHeader header{in.u32(), in.u32(), in.u32(), in.u32()};
    geometry.is_native = (header.flags & geometry_flag::native) != 0;
    geometry.materials = read_materials(take_chunk(chunk, Chunk::material_list, "the list of materials"),
                                        (header.flags & geometry_flag::material_colors) != 0);
    const ByteReader extension = take_chunk(chunk, Chunk::extension, "the geometry's extension");
    Skin skin;
    if (geometry.is_native) {
        skin = read_native_geometry(extension, header.vertices, geometry);
    } else {
        read_plain_geometry(in, header, geometry);
        if (const std::optional<ByteReader> skin_chunk = find_chunk(extension, Chunk::skin, "the skin")) {
            skin = read_plain_skin(*skin_chunk, header.vertices);
            geometry.influences = std::move(skin.influences);
        }
    }
    validate(geometry);
    return std::move(skin.inverse_binds);
}

/// The bones come in depth-first order, and their flags say where a branch begins and ends.
void read_parents(ByteReader nodes, std::size_t count, std::span<Bone> bones) {
    constexpr std::uint32_t ends_branch = 1;
    constexpr std::uint32_t has_sibling = 2;
    std::vector<std::size_t> branches;
    std::size_t parent = 0;
    for (std::size_t bone = 0; bone < std::min(count, bones.size()); ++bone) {
        nodes.skip(2 * sizeof(std::uint32_t));
        const std::uint32_t flags = nodes.u32();
        bones[bone].parent = parent;
        if ((flags & has_sibling) != 0) {
            branches.push_back(parent);
        }
        parent = (flags & ends_branch) != 0 ? 0 : bone;
        if ((flags & ends_branch) != 0 && !branches.empty()) {
            parent = branches.back();
            branches.pop_back();
        }
    }
}

/// One frame's extension lists all the bones. The engine doesn't use the frames themselves.
void read_hierarchy(ByteReader frames, std::span<Bone> bones) {
    while (const std::optional<ByteReader> extension = next_chunk(frames, Chunk::extension, "the list of frames")) {
        if (std::optional<ByteReader> in = find_chunk(*extension, Chunk::hierarchy, "the skeleton")) {
            in->skip(2 * sizeof(std::uint32_t));
            if (const std::uint32_t count = in->u32(); count > 0) {
                in->skip(2 * sizeof(std::uint32_t));
                read_parents(*in, count, bones);
                return;
            }
        }
    }
}

} // namespace

Model read_model(ByteView asset) {
    ByteReader whole(asset, Endian::little, "the model");
    ByteReader clump = take_chunk(whole, Chunk::clump, "the model");
    const std::uint32_t atomic_count = take_chunk(clump, Chunk::fields, "the model's header").u32();
    const ByteReader frames = take_chunk(clump, Chunk::frame_list, "the list of frames");
    ByteReader list = take_chunk(clump, Chunk::geometry_list, "the list of geometries");

    Model model;
    for (std::uint32_t left = take_chunk(list, Chunk::fields, "the list of geometries").u32(); left > 0; --left) {
        const std::vector<glm::mat4> binds = within(fmt::format("geometry {}", model.geometries.size()), [&] {
            return read_geometry(take_chunk(list, Chunk::geometry, "the geometry"), model.geometries.emplace_back());
        });
        for (std::size_t bone = model.bones.size(); bone < binds.size(); ++bone) {
            model.bones.push_back({.inverse_bind = binds[bone]});
        }
    }
    read_hierarchy(frames, model.bones);
    while (model.atomics.size() < atomic_count) {
        ByteReader atomic = take_chunk(clump, Chunk::atomic, "a part");
        ByteReader in = take_chunk(atomic, Chunk::fields, "a part");
        in.skip(sizeof(std::uint32_t));
        if (model.atomics.emplace_back(in.u32()) >= model.geometries.size()) {
            in.fail(fmt::format("a part uses geometry {}, but there are {}", model.atomics.back(),
                                model.geometries.size()));
        }
    }
    return model;
}

} // namespace troupe::evilengine::renderware
