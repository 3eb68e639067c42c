#pragma once

#include "jstudio/player/performance.hpp"

namespace troupe::jstudio {

/// What is wrong with the picture that a camera gives. The performance must have its lanes.
[[nodiscard]] Findings check_camera(const Stb& stb, const Performance& performance, std::size_t camera);

} // namespace troupe::jstudio
