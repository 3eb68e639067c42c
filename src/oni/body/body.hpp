#pragma once

#include "troupe/oni/body.hpp"

namespace troupe::oni {

/// The engine's limits: bones in a body, and points and triangles in one mesh.
inline constexpr std::size_t most_bones = 32;
inline constexpr std::size_t most_points = 2048;
inline constexpr std::size_t most_triangles = 4096;

/// An element of a TRIA. As a child or a sibling, 0 means none.
struct TreeEntry {
    std::uint8_t parent;
    std::uint8_t child;
    std::uint8_t sibling;
    std::uint8_t padding;
};

struct TreeStep {
    std::size_t bone;
    std::size_t parent;
};

[[nodiscard]] std::vector<TreeEntry> read_tree(const Instance& tria);

/// Follows only children and siblings, as the engine does. Refuses a tree in which that doesn't reach each bone once.
[[nodiscard]] std::vector<TreeStep> walk_tree(std::span<const TreeEntry> tree);

struct Bounds {
    Vec3 min;
    Vec3 max;
    Vec3 center;
    float radius;
};

[[nodiscard]] Bounds bounds_of(std::span<const Vec3> points);

/// Refuses an M3GM whose arrays disagree.
[[nodiscard]] Geometry read_geometry(const InstanceFile& file, const Instance& m3gm);

/// The TRCM that a TRBS has for this level; or the instance itself, if it is a TRCM.
[[nodiscard]] const Instance& level_of_detail(const InstanceFile& file, std::size_t index, std::size_t lod);

/// Adds a TRCM and all below it, and returns the link to it. A bone with a link in `kept_meshes` gets that M3GM.
std::uint32_t add_body(InstanceFile& file, const Body& body, std::span<const std::uint32_t> kept_meshes = {});

[[nodiscard]] std::size_t triangle_count(const Body& body);

} // namespace troupe::oni
