#pragma once

#include "scene/scene.hpp"

namespace troupe::evilengine::renderware {

inline constexpr std::string_view model_type = "MODL";

struct Material {
    glm::u8vec4 color{255}; ///< White where its geometry doesn't use materials' colours.
    std::string texture;
    std::array<scene::Wrap, 2> wrap{};
};

struct Triangle {
    std::array<std::uint32_t, 3> corners; ///< Anticlockwise.
    std::uint32_t material;
};

/// Up to four bones of a vertex, each at most once. The weights add up to 1, and an unused place is 0 in both.
struct Influence {
    glm::u16vec4 bones{0};
    glm::vec4 weights{1, 0, 0, 0};
};

/// Each list of vertices is empty, or as long as `positions`. Vertex colours are only added light, and aren't kept.
struct Geometry {
    bool is_native = false; ///< Stored as the GameCube's display lists.
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<Influence> influences;
    std::vector<Triangle> triangles;
    std::vector<Material> materials;
};

struct Bone {
    std::size_t parent = 0; ///< An earlier bone. Bone 0 is the root, and never moves.
    glm::mat4 inverse_bind{1};
};

/// A `MODL` asset, which is a RenderWare clump. Every index in it is in range, and every number is finite.
struct Model {
    std::vector<Bone> bones; ///< Empty unless it is skinned.
    std::vector<Geometry> geometries;
    std::vector<std::size_t> atomics; ///< The geometry of each drawable part, in file order.
};

/// The PS2's and Xbox's native geometry is an Error that says so.
[[nodiscard]] Model read_model(ByteView asset);

} // namespace troupe::evilengine::renderware
