#pragma once

#include "troupe/oni/instances.hpp"

/// A character's looks. Axes are glTF's, and lengths are in the game's units of 0.1 m.
namespace troupe::oni {

using Vec2 = std::array<float, 2>;
using Vec3 = std::array<float, 3>;

/// An M3GM: one rigid mesh, in its bone's own frame.
struct Geometry {
    std::vector<Vec3> points;
    std::vector<Vec3> normals;                           ///< One for each point.
    std::vector<Vec2> uvs;                               ///< One for each point.
    std::vector<std::array<std::uint32_t, 3>> triangles; ///< Anticlockwise from the front.
    std::optional<std::size_t> texture;                  ///< The TXMP instance that the mesh itself links.
};

struct Bone {
    std::size_t parent = 0; ///< The root, bone 0, is its own.
    Vec3 translation{};     ///< In the parent's frame.
    Geometry geometry;
};

/// A TRCM: one level of detail.
struct Body {
    std::vector<Bone> bones;
    std::vector<std::size_t> order; ///< Every bone once, depth first, as the engine walks them.
};

inline constexpr std::size_t character_bones = 19;
inline constexpr std::size_t levels_of_detail = 5;

/// The body at `index`, a TRCM or a TRBS. For a TRBS, `lod` picks the meshes, from 0 for the coarsest; the skeleton
/// is always that of the finest. Every index in the result is in range.
[[nodiscard]] Body read_body(const InstanceFile& file, std::size_t index = 0, std::size_t lod = levels_of_detail - 1);

/// OniSplit's name, such as `left_handfist`, in a body of 19 bones. In any other, `bone_14`.
[[nodiscard]] std::string bone_name(std::size_t bone, std::size_t bones = character_bones);

} // namespace troupe::oni
