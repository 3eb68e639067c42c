#pragma once

#include "image/image.hpp"

namespace troupe::image {

/// Any kind of PNG, within `limits::image_pixels`. `image.hpp` declares the writers.
[[nodiscard]] Image read_png(ByteView bytes);

} // namespace troupe::image
