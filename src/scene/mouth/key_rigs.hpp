#pragma once

#include "scene/mouth/rig.hpp"

namespace troupe::scene {

/// The rigs that the names of the shape keys show, best first. The jaw bone serves ARKit keys that lack `jawOpen`.
[[nodiscard]] std::vector<MouthRig> key_rigs(const std::vector<MorphNode>& morphs, const std::optional<JawBone>& jaw);

} // namespace troupe::scene
