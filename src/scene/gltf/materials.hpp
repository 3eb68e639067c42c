#pragma once

#include "scene/gltf/accessors.hpp"

#include <glm/mat3x2.hpp>

namespace troupe::scene {

/// How a material lays its picture on a mesh: which set of UVs it takes, and how it moves them.
struct Mapping {
    std::uint32_t set = 0;
    std::optional<glm::mat3x2> transform;
};

/// Fills a scene's materials and images. Only the pictures that give a material its colour are decoded, each once.
/// Returns each material's mapping.
[[nodiscard]] std::vector<Mapping> read_materials(const GltfDocument& document, const AccessorReader& accessors,
                                                  const FileStore& files, Scene& scene);

} // namespace troupe::scene
