#pragma once

#include "scene/scene.hpp"

namespace troupe::scene {

[[nodiscard]] bool is_bvh(const File& file);

/// Motion capture as a skeleton with one clip, in the file's own units. An End Site is a node too.
[[nodiscard]] Scene read_bvh(const File& file);

} // namespace troupe::scene
