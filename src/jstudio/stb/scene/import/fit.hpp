#pragma once

#include "troupe/jstudio/stb.hpp"

namespace troupe::jstudio {

/// A constant, or a Hermite curve with few keys, that the engine evaluates to within `tolerance` of each value.
/// There is one value a tick, from the age `first_age`.
[[nodiscard]] Curve fit_curve(std::span<const double> values, std::size_t first_age, double tolerance);

} // namespace troupe::jstudio
