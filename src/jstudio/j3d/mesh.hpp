#pragma once

#include "jstudio/j3d/model.hpp"

/// A model's shapes as a scene's triangles.
namespace troupe::jstudio::j3d {

/// Each joint's matrix in the pose that the vertices are stored in. All can be inverted.
[[nodiscard]] std::vector<glm::dmat4> bind_matrices(const Model& model);

/// One primitive for each shape, in the bind pose and in the order of drawing. Their materials and pictures are added
/// to the scene. With `is_skinned` they name the model's joints by number.
[[nodiscard]] std::vector<scene::Primitive> primitives_of(const Model& model, scene::Scene& scene, bool is_skinned);

/// Makes unskinned primitives follow one joint, whose bind matrix is given.
void fasten(std::vector<scene::Primitive>& primitives, std::size_t joint, const glm::dmat4& bind);

} // namespace troupe::jstudio::j3d
