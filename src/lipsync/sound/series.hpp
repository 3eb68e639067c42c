#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// Sums over values that come one a frame.
namespace troupe::lipsync {

using Series = std::vector<float>;

/// True for the frames that count.
using Mask = std::vector<std::uint8_t>;

/// Element floor(fraction × n) of the values in ascending order; 0 if there are none.
[[nodiscard]] float quantile(Series values, double fraction);
[[nodiscard]] float quantile(const Series& values, const Mask& mask, double fraction);

/// The values as standard scores among those that count. A spread below `least_spread` isn't stretched further.
[[nodiscard]] Series standardised(Series values, const Mask& mask, float least_spread);

/// Weights that sum to 1, out to three `sigma` on each side of the middle one.
[[nodiscard]] Series gaussian_kernel(float sigma);

/// A Gaussian blur with `sigma` in frames. The first and last values extend outwards.
[[nodiscard]] Series smoothed(const Series& values, float sigma);

/// The mask, widened by `frames` on each side.
[[nodiscard]] Mask widened(const Mask& mask, std::size_t frames);

} // namespace troupe::lipsync
