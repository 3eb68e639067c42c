#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace troupe {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

enum class Endian { little, big };

} // namespace troupe
