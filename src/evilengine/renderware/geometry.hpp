#pragma once

#include "evilengine/renderware/chunks.hpp"
#include "evilengine/renderware/model.hpp"

/// What the readers of a model's plain and native geometry share.
namespace troupe::evilengine::renderware {

/// A geometry's Skin chunk.
struct Skin {
    std::vector<glm::mat4> inverse_binds;
    Bytes used_bones;
    std::vector<Influence> influences; ///< For each position. Empty where each corner names its one bone itself.
};

[[nodiscard]] Skin read_plain_skin(ByteReader in, std::uint32_t positions);
[[nodiscard]] Skin read_native_skin(ByteReader chunk, std::uint32_t positions);

/// Refuses every platform but the GameCube, by the word that opens native data.
void expect_gamecube(ByteReader& in);

/// Fills the vertices and triangles from the chunks in a geometry's extension. Returns its skin, which may be empty.
[[nodiscard]] Skin read_native_geometry(ByteReader extension, std::uint32_t positions, Geometry& geometry);

template <class Vector> [[nodiscard]] Vector read_vector(ByteReader& in) {
    Vector vector;
    for (int i = 0; i < Vector::length(); ++i) {
        vector[i] = in.f32();
    }
    return vector;
}

/// False too for a number so large that sums and products of such would overflow.
[[nodiscard]] inline bool is_sane(float number) {
    return std::abs(number) < 1e9F;
}

} // namespace troupe::evilengine::renderware
