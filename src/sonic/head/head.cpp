#include "sonic/head/head.hpp"

#include <algorithm>

namespace troupe::sonic {

std::size_t point_count(const Node& node) {
    return node.attach ? node.attach->points.size() : 0;
}

std::optional<std::uint32_t> texture_of(const Material& material) {
    constexpr std::uint32_t uses_texture = 1U << 21U;
    return (material.flags & uses_texture) != 0 ? std::optional(material.texture) : std::nullopt;
}

std::set<std::uint32_t> textures_used(const Model& model) {
    std::set<std::uint32_t> used;
    for (const Node& node : model.nodes) {
        for (const MeshSet& set : node.attach ? std::span(node.attach->mesh_sets) : std::span<const MeshSet>{}) {
            const std::vector<Material>& materials = node.attach->materials;
            if (const auto texture =
                    set.material < materials.size() ? texture_of(materials[set.material]) : std::nullopt) {
                used.insert(*texture);
            }
        }
    }
    return used;
}

std::size_t expression_count(const Motion& motion) {
    std::size_t least = 0;
    for (const NodeMotion& node : motion.nodes) {
        if (!node.points.empty()) {
            least = least == 0 ? node.points.size() : std::min(least, node.points.size());
        }
    }
    return least;
}

std::vector<std::array<Corner, 3>> triangles_of(const MeshSet& set) {
    std::vector<std::array<Corner, 3>> triangles;
    std::size_t first = 0;
    for (const Polygon& polygon : set.polygons) {
        const auto corner = [&](std::size_t i) { return Corner{polygon.indices[i], first + i}; };
        for (std::size_t i = 0; i + 2 < polygon.indices.size(); ++i) {
            const std::size_t swapped = (i + (polygon.reversed ? 1 : 0)) % 2;
            triangles.push_back({corner(i + swapped), corner(i + 1 - swapped), corner(i + 2)});
        }
        first += polygon.indices.size();
    }
    return triangles;
}

} // namespace troupe::sonic
