#pragma once

#include "evilengine/character/character.hpp"

namespace troupe::evilengine {

/// A character in its bind pose, in the game's own units and axes, without the parts that the game hides.
/// Bone i is node i. A texture that is missing or damaged is a finding, and its material stays plain.
[[nodiscard]] scene::Scene to_scene(const Character& character);

/// The bind pose of each of such a scene's bones.
[[nodiscard]] std::vector<BonePose> bind_pose(const scene::Scene& scene);

/// Bone 0 never moves, a clip's surplus bones are ignored, and those that it lacks keep their bind pose.
[[nodiscard]] scene::Clip to_clip(const Animation& animation, std::span<const BonePose> bind_pose);

} // namespace troupe::evilengine
