#pragma once

#include "jstudio/j3d/material.hpp"
#include "jstudio/j3d/skeleton.hpp"
#include "jstudio/j3d/texture.hpp"

namespace troupe::jstudio::j3d {

struct Influence {
    std::uint16_t joint = 0;
    float weight = 1;
};

/// What moves a vertex.
struct DrawMatrix {
    bool is_rigid = true; ///< Its vertices are in the space of its one joint. Otherwise they are in the model's.
    std::vector<Influence> influences;
};

/// The lists that vertices index, by the order of their attributes' numbers.
namespace attribute {
enum Id : std::size_t { position, normal, color, second_color, uv, count = uv + 8 };
} // namespace attribute

/// A point of a triangle.
struct Corner {
    std::uint16_t matrix = 0;
    std::array<std::uint16_t, attribute::count> indices{};
};

struct Shape {
    std::size_t material = 0;
    bool is_billboard = false;
    std::array<bool, attribute::count> has{};
    std::vector<Corner> corners;
    std::vector<std::uint32_t> triangles; ///< Three corners each, clockwise from the front.
};

/// A BMD or BDL file. Every index in it is in range, and every number that is used is finite.
struct Model {
    bool is_bdl = false;
    Skeleton skeleton;
    std::map<std::size_t, glm::dmat4> inverse_binds; ///< Of the joints that share a vertex.
    std::vector<DrawMatrix> matrices;
    std::array<std::vector<glm::vec4>, attribute::count> lists;
    std::vector<Shape> shapes; ///< In the order of drawing.
    std::vector<Material> materials;
    std::vector<Texture> textures;
    bool has_old_materials = false; ///< They are in MAT2, whose layout is unknown, so they are plain white here.

    [[nodiscard]] std::size_t triangles() const;
};

[[nodiscard]] Model read_model(ByteView bytes);

} // namespace troupe::jstudio::j3d
