#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

/// An M3GM's triangle strips, which share one list: an index with its top bit set begins a new one.
namespace troupe::oni {

using Triangle = std::array<std::uint32_t, 3>;

[[nodiscard]] std::vector<Triangle> triangles_of(std::span<const std::uint32_t> strips);

/// Strips from which `triangles_of` gives the same triangles with the same winding, in another order.
[[nodiscard]] std::vector<std::uint32_t> make_strips(std::span<const Triangle> triangles);

} // namespace troupe::oni
