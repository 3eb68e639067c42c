#pragma once

#include "oni/body/rig.hpp"

/// From a glTF clip to a TRAM.
namespace troupe::oni {

/// In degrees, for every bone's rotation in the world.
inline constexpr float default_tolerance = 0.05F;

/// Gives `tram` the clip's motion, and keeps all else. A bone that the clip moves as the TRAM already did keeps
/// its keys. Returns whether anything changed.
bool import_motion(Instance& tram, const scene::Scene& scene, const Rig& rig, const scene::Clip& clip, float tolerance);

} // namespace troupe::oni
