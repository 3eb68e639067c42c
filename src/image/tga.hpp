#pragma once

#include "image/image.hpp"
#include "troupe/core/file.hpp"

namespace troupe::image {

/// TGA has no signature, so this goes by the extension and by a header that makes sense.
[[nodiscard]] bool is_tga(const File& file);

/// Grey, mapped or true colour, plain or run-length coded, from any corner. A file that is cut short is an Error.
[[nodiscard]] Image read_tga(ByteView bytes);

/// A PNG, JPEG or TGA file.
[[nodiscard]] Image read_picture(const File& file);

} // namespace troupe::image
