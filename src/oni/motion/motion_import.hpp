#pragma once

#include "oni/body/rig.hpp"

/// From a glTF clip to a TRAM.
namespace troupe::oni {

/// In degrees, for every bone's rotation in the world.
inline constexpr float default_tolerance = 0.05F;

/// A motion, sampled on every frame.
struct Performance {
    std::vector<std::vector<glm::quat>> world; ///< For each bone, then each frame.
    std::vector<glm::vec3> root;               ///< With one more entry than there are frames.
};

/// What a clip's last key is.
enum class LastKey {
    guessed, ///< A frame, unless it only holds the pose before it, or the TRAM has just one frame less.
    travel,  ///< Never a frame: it only says how far the last frame moves, as in OniSplit's COLLADA.
};

/// Gives `tram` the clip's motion, and keeps all else. A bone that the clip moves as the TRAM already did keeps
/// its keys. Returns whether anything changed.
bool import_motion(Instance& tram, const scene::Scene& scene, const Rig& rig, const scene::Clip& clip, float tolerance,
                   LastKey last_key = LastKey::guessed);

/// The same for a motion of the 19 bones. If its keys don't fit in a TRAM, `tolerance` is raised until they do.
void import_performance(Instance& tram, const Performance& performance, float& tolerance);

/// The bones that a clip moves or scales in a way that a TRAM can't hold.
[[nodiscard]] std::vector<std::string> bones_with_unused_keys(const scene::Scene& scene, const Rig& rig,
                                                              const scene::Clip& clip);

} // namespace troupe::oni
