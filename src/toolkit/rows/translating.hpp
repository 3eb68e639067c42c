#pragma once

#include "job/engine.hpp"

namespace troupe::toolkit {

/// Adds translation sheets, and their jobs. A sheet could be for any game, so the files of `--base` pick the rules.
[[nodiscard]] Engine with_translating(Engine shared);

} // namespace troupe::toolkit
