#pragma once

#include "scene/mouth/rig.hpp"

namespace troupe::scene {

/// The bone that a VRM file calls its jaw, or else the uppermost node that is named as one.
[[nodiscard]] std::optional<JawBone> find_jaw_bone(JsonView root);

} // namespace troupe::scene
