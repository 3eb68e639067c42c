#pragma once

#include "troupe/oni/motion.hpp"

/// The parts of a TRAM that follow from its motion. The AI plans its attacks and its way with them.
namespace troupe::oni {

/// How far an attack reaches on one frame.
struct Extent {
    std::size_t frame = 0;
    std::size_t attack = 0;
    std::size_t index = 0; ///< Within its attack.
    float angle = 0;       ///< Radians, from +Z towards +X.
    float reach = 0;
    float min_y = 0;
    float max_y = 0;
};

/// Ten degrees apart.
using AttackRing = std::array<float, 36>;

/// The body's height and its lowest point, on one frame.
using Stature = Vec2;

void write_positions(Instance& tram, std::span<const Stature> statures, const Vec2& offset = {});

/// Also sets the first and the farthest attack, and the ring's own bounds.
void write_extents(Instance& tram, std::span<const Extent> extents, const AttackRing& ring);

/// Poses the body on every frame, and writes all of the above.
void recompute_derived(Instance& tram, const Body& body);

} // namespace troupe::oni
