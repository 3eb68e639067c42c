#pragma once

#include "troupe/sonic/head.hpp"

#include <set>

/// Questions that several parts ask of a model or a motion.
namespace troupe::sonic {

/// Calls `visit(channel, name, keys)` for each channel of a NodeMotion, in the order in which files store them.
template <class Entry, class Visit> void for_each_channel(Entry& entry, Visit visit) {
    visit(Motion::position, "position", entry.position);
    visit(Motion::rotation, "rotation", entry.rotation);
    visit(Motion::scale, "scale", entry.scale);
    visit(Motion::points, "points", entry.points);
    visit(Motion::normals, "normals", entry.normals);
}

[[nodiscard]] std::size_t point_count(const Node& node);

/// Nothing if the material has only its colour.
[[nodiscard]] std::optional<std::uint32_t> texture_of(const Material& material);

/// The IDs of the textures that the model's mesh sets show.
[[nodiscard]] std::set<std::uint32_t> textures_used(const Model& model);

/// The expressions that every animated node has; 0 if it isn't a shape motion.
[[nodiscard]] std::size_t expression_count(const Motion& motion);

/// Whether a motion that is no face has an entry for each node that it would move.
[[nodiscard]] Findings check_node_motion_fit(const Model& model, const Motion& motion);

/// Throws the first error among the findings.
void refuse_errors(const Findings& findings);

/// Throws unless the motion has expressions, an entry for each node, and a vector for each of their points.
void require_fit(const Head& head);

struct Corner {
    std::uint16_t point;
    std::size_t number; ///< Its position in the mesh set's colours and UVs.
};

/// Anticlockwise. Those that repeat a point, which strips use to turn, are included.
[[nodiscard]] std::vector<std::array<Corner, 3>> triangles_of(const MeshSet& set);

} // namespace troupe::sonic
