#pragma once

#include "image/image.hpp"

namespace troupe::image {

/// The full-size level of a DirectDraw Surface: DXT1, DXT3, DXT5, or colours of 16, 24 or 32 bits.
[[nodiscard]] Image read_dds(ByteView bytes);

} // namespace troupe::image
