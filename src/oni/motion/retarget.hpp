#pragma once

#include "oni/motion/motion_import.hpp"
#include "scene/retarget/humanoid.hpp"

/// From any person's clip to a TRAM. The roles of a humanoid are in the order of a character's bones.
namespace troupe::oni {

struct RetargetSettings {
    std::optional<double> start; ///< Seconds into the clip.
    std::optional<double> end;
    bool in_place = false;
    float turn = 0; ///< Degrees to the character's left.
    float tolerance = default_tolerance;
};

/// Reads lines of `left_thigh = NAME`, or a JSON object of the same.
[[nodiscard]] scene::Roles read_bone_map(const File& file, const scene::Scene& scene);

/// The lines that `read_bone_map` reads.
[[nodiscard]] std::string format_bone_map(const scene::Scene& scene, const scene::Roles& nodes);

/// Refuses a match that lacks a bone that is needed, and names those.
void require_match(const scene::Humanoid& match);

/// Gives `tram` the clip's motion and footsteps on this body, and measures it. Its other fields stay.
[[nodiscard]] Findings retarget(Instance& tram, const Body& body, const scene::Scene& scene, const scene::Clip& clip,
                                const scene::Roles& nodes, const RetargetSettings& settings);

} // namespace troupe::oni
