#pragma once

#include "job/options.hpp"
#include "troupe/lipsync/lipsync.hpp"

namespace troupe::lipsync {

/// Reads `--style`, `--gain` and `--gate`, for every verb that makes a curve.
[[nodiscard]] Settings settings_from(const Options& options);

} // namespace troupe::lipsync
