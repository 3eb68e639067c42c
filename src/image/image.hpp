#pragma once

#include "troupe/core/bytes.hpp"

#include <string>

namespace troupe::image {

/// 8-bit RGBA, top row first.
struct Image {
    std::string name;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    Bytes rgba;
};

/// Decodes a PNG or JPEG, within `limits::image_pixels`.
[[nodiscard]] Image read_image(ByteView bytes);

[[nodiscard]] Bytes write_png(const Image& image);

/// These are for pictures inside a glTF file, and leave out the alpha of an opaque one. The first is compressed in the
/// quickest way. The second isn't compressed, which is still many times quicker.
[[nodiscard]] Bytes write_quick_png(const Image& image);
[[nodiscard]] Bytes write_stored_png(const Image& image);

/// Refuses a picture that is empty, or whose bytes don't match its size.
void require_pixels(const Image& image);

[[nodiscard]] bool is_opaque(const Image& image);

} // namespace troupe::image
