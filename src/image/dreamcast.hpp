#pragma once

#include "image/image.hpp"

/// The pixel formats of the Dreamcast's graphics chip, as PVR files number them.
namespace troupe::image {

struct PvrPicture {
    std::uint8_t pixel_format = 0; ///< How 16 bits make a colour.
    std::uint8_t data_format = 0;  ///< In which order the pixels lie, and whether they are compressed.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

/// As `RGB565, twiddled with mipmaps`. A number that no PVR file has is an Error.
[[nodiscard]] std::string format_name(const PvrPicture& picture);

/// False for YUV, bump maps, 32-bit pixels, and pixels whose palette is in another file.
[[nodiscard]] bool can_decode(const PvrPicture& picture);

[[nodiscard]] bool has_mipmaps(const PvrPicture& picture);

/// The full-size level. Too little data is an Error, and more is ignored.
[[nodiscard]] Image decode_pvr(ByteView data, const PvrPicture& picture);

/// The format that keeps the most of this picture's colours and alpha. Only a square one can have mipmaps.
/// Its sides must be powers of two, from 8 to 1,024.
[[nodiscard]] PvrPicture pvr_format_for(const Image& image, bool mipmaps);

/// `picture` is what `pvr_format_for` gave.
[[nodiscard]] Bytes encode_pvr(const Image& image, const PvrPicture& picture);

} // namespace troupe::image
