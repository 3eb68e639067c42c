#pragma once

#include "troupe/core/bytes.hpp"

#include <array>

namespace troupe::disc {

using JunkSeed = std::array<std::uint32_t, 17>;

/// Makes the pseudo-random bytes that fill a GameCube disc between its files, without the first `skipped` of them.
void make_junk(const JunkSeed& seed, std::size_t skipped, std::span<std::uint8_t> into);

} // namespace troupe::disc
