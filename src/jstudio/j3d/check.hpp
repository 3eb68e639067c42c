#pragma once

#include "jstudio/j3d/clip.hpp"
#include "jstudio/j3d/model.hpp"

namespace troupe::jstudio::j3d {

[[nodiscard]] Findings check(const Model& model);
[[nodiscard]] Findings check(const Texture& texture);
[[nodiscard]] Findings check(const Clip& clip);

} // namespace troupe::jstudio::j3d
