#pragma once

#include "scene/scene.hpp"

namespace troupe::scene {

/// Decodes a PNG or JPEG, within `limits::image_pixels`.
[[nodiscard]] Image read_image(ByteView bytes);

[[nodiscard]] Bytes write_png(const Image& image);

} // namespace troupe::scene
