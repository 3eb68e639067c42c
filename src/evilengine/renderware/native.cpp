#include "evilengine/renderware/geometry.hpp"

#include "core/fail.hpp"

#include <unordered_map>

/// The GameCube's geometry: arrays of positions, normals and UVs, and display lists of strips that index them.
namespace troupe::evilengine::renderware {
namespace {

enum class GxAttribute : std::uint8_t { position = 9, normal = 10, color = 11, uv = 13 };

struct GxArray {
    std::uint32_t offset;
    GxAttribute attribute;
    std::uint8_t element_bytes;
    bool has_wide_indices;
};

GxArray read_gx_array(ByteReader& in) {
    constexpr std::uint8_t narrow_index = 2;
    constexpr std::uint8_t wide_index = 3;
    constexpr std::array<std::pair<GxAttribute, std::uint8_t>, 4> known{
        {{GxAttribute::position, 12}, {GxAttribute::normal, 12}, {GxAttribute::color, 4}, {GxAttribute::uv, 8}}};
    const std::uint32_t offset = in.u32();
    const ByteView fields = in.bytes(4);
    const std::pair kind(static_cast<GxAttribute>(fields[0]), fields[1]);
    if (std::count(known.begin(), known.end(), kind) == 0 || (fields[2] != narrow_index && fields[2] != wide_index)) {
        in.fail(fmt::format("troupe can't read vertex attribute {} with {} bytes and index type {}", fields[0],
                            fields[1], fields[2]));
    }
    return {offset, kind.first, kind.second, fields[2] == wide_index};
}

class DisplayListReader {
public:
    DisplayListReader(ByteReader data, std::vector<GxArray> arrays, const Skin& skin, Geometry& geometry)
        : data_(data), arrays_(std::move(arrays)), skin_(skin), geometry_(geometry) {}

    void read(ByteReader list, std::uint32_t material) {
        constexpr std::uint8_t padding = 0;
        constexpr std::uint8_t strip = 0x98;
        while (!list.at_end()) {
            if (const std::uint8_t command = list.u8(); command == strip) {
                read_strip(list, material);
            } else if (command != padding) {
                list.fail(fmt::format("troupe can't read the drawing command 0x{:02X}", command));
            }
        }
    }

private:
    struct Corner {
        std::uint32_t vertex = 0;
        std::uint16_t position = 0;
    };

    void read_strip(ByteReader& list, std::uint32_t material) {
        std::array<Corner, 3> last{};
        for (unsigned i = 0, count = list.u16(); i < count; ++i) {
            last = {last[1], last[2], read_corner(list)};
            const Corner& a = last.at(i % 2);
            const Corner& b = last.at(1 - i % 2);
            const Corner& c = last[2];
            // Strips are joined by triangles without area.
            if (i >= 2 && a.position != b.position && b.position != c.position && a.position != c.position) {
                geometry_.triangles.push_back({{a.vertex, b.vertex, c.vertex}, material});
            }
        }
    }

    Corner read_corner(ByteReader& list) {
        // Nothing announces this byte: it is there if the skin has one weight a vertex.
        const bool names_bone = !skin_.inverse_binds.empty() && skin_.influences.empty();
        const std::uint8_t matrix = names_bone ? list.u8() : 0;
        std::array<std::uint16_t, 4> indices{};
        std::uint64_t key = matrix;
        Corner corner;
        for (std::size_t i = 0; i < arrays_.size(); ++i) {
            indices.at(i) = arrays_[i].has_wide_indices ? list.u16() : list.u8();
            key = arrays_[i].attribute == GxAttribute::color ? key : key << 16U | indices.at(i);
            corner.position = arrays_[i].attribute == GxAttribute::position ? indices.at(i) : corner.position;
        }
        const auto [known, is_new] = vertices_.try_emplace(key, static_cast<std::uint32_t>(vertices_.size()));
        corner.vertex = known->second;
        if (is_new) {
            add_vertex(indices);
            if (!skin_.inverse_binds.empty()) {
                geometry_.influences.push_back(names_bone ? sole_bone(list, matrix)
                                                          : weights_of(list, corner.position));
            }
        }
        return corner;
    }

    void add_vertex(const std::array<std::uint16_t, 4>& indices) {
        for (std::size_t i = 0; i < arrays_.size(); ++i) {
            const GxArray& array = arrays_[i];
            data_.seek(std::uint64_t{array.offset} + std::uint64_t{indices.at(i)} * array.element_bytes);
            if (array.attribute == GxAttribute::uv) {
                geometry_.uvs.push_back(read_vector<glm::vec2>(data_));
            } else if (array.attribute != GxAttribute::color) {
                (array.attribute == GxAttribute::position ? geometry_.positions : geometry_.normals)
                    .push_back(read_vector<glm::vec3>(data_));
            }
        }
    }

    [[nodiscard]] Influence sole_bone(const ByteReader& list, std::uint8_t matrix) const {
        const std::size_t used = matrix / 3U; // The hardware counts a matrix's three rows.
        if (used >= skin_.used_bones.size() || skin_.used_bones[used] >= skin_.inverse_binds.size()) {
            list.fail("a corner follows a bone that the skin doesn't have");
        }
        return {.bones = {skin_.used_bones[used], 0, 0, 0}};
    }

    [[nodiscard]] Influence weights_of(const ByteReader& list, std::size_t position) const {
        if (position >= skin_.influences.size()) {
            list.fail(fmt::format("a corner uses position {}, but the skin has {}", position, skin_.influences.size()));
        }
        return skin_.influences[position];
    }

    ByteReader data_;
    std::vector<GxArray> arrays_;
    const Skin& skin_;
    Geometry& geometry_;
    std::unordered_map<std::uint64_t, std::uint32_t> vertices_; ///< One for each distinct corner.
};

std::vector<GxArray> read_gx_arrays(ByteReader& header) {
    std::vector<GxArray> arrays;
    const auto has = [&](GxAttribute attribute) {
        return std::any_of(arrays.begin(), arrays.end(),
                           [&](const GxArray& each) { return each.attribute == attribute; });
    };
    for (std::uint32_t left = header.u32(); left > 0; --left) {
        const GxArray array = read_gx_array(header);
        if (has(array.attribute)) {
            header.fail("a vertex attribute is listed twice");
        }
        arrays.push_back(array);
    }
    if (!has(GxAttribute::position)) {
        header.fail("the vertices have no positions");
    }
    return arrays;
}

} // namespace

Skin read_native_geometry(ByteReader extension, std::uint32_t positions, Geometry& geometry) {
    ByteReader search = extension;
    ByteReader native = take_chunk(search, Chunk::native_data, "the native geometry");
    // On the PS2 the length of this inner chunk can't be trusted, so the platform comes first.
    ByteReader platform = native;
    platform.skip(chunk_header_bytes);
    expect_gamecube(platform);

    const std::optional<ByteReader> skin_chunk = find_chunk(extension, Chunk::skin, "the skin");
    Skin skin = skin_chunk ? read_native_skin(*skin_chunk, positions) : Skin{};

    ByteReader in = take_chunk(native, Chunk::fields, "the native geometry");
    in.skip(sizeof(std::uint32_t));
    const std::uint32_t header_size = in.u32();
    const std::uint32_t data_size = in.u32();
    in.set_endian(Endian::big);
    ByteReader header = in.take(header_size, "the native geometry's header");
    const ByteReader data = in.take(data_size, "the native geometry");
    header.skip(2 * sizeof(std::uint32_t));
    DisplayListReader lists(data, read_gx_arrays(header), skin, geometry);

    ByteReader meshes = take_chunk(extension, Chunk::bin_mesh, "the list of meshes");
    meshes.skip(sizeof(std::uint32_t));
    const std::uint32_t mesh_count = meshes.u32();
    meshes.skip(sizeof(std::uint32_t));
    std::uint64_t list_bytes = 0;
    for (std::uint32_t mesh = 0; mesh < mesh_count; ++mesh) {
        const std::uint32_t offset = header.u32();
        const std::uint32_t size = header.u32();
        if ((list_bytes += size) > data_size) {
            header.fail("the display lists are longer than the geometry's data");
        }
        meshes.skip(sizeof(std::uint32_t));
        lists.read(data.slice(offset, size, "the display list"), meshes.u32());
    }
    return skin;
}

} // namespace troupe::evilengine::renderware
