#pragma once

#include "job/engine.hpp"

namespace troupe::toolkit {

/// Adds the formats and jobs of disc images and patches. They belong to no game, but `put` asks every engine
/// for its limits.
[[nodiscard]] Engine with_discs(Engine shared);

} // namespace troupe::toolkit
