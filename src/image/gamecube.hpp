#pragma once

#include "image/tiles.hpp"

/// The pixel formats of the GameCube's and Wii's graphics chip, GX. The values are the hardware's own numbers.
namespace troupe::image {

enum class GxFormat : std::uint8_t {
    i4 = 0,
    i8 = 1,
    ia4 = 2,
    ia8 = 3,
    rgb565 = 4,
    rgb5a3 = 5,
    rgba8 = 6,
    c4 = 8,
    c8 = 9,
    c14x2 = 10,
    cmpr = 14,
};

enum class GxPalette : std::uint8_t { ia8 = 0, rgb565 = 1, rgb5a3 = 2 };

/// A number from a file. One that the hardware lacks is an Error.
[[nodiscard]] GxFormat gx_format(unsigned number);
[[nodiscard]] GxPalette gx_palette(unsigned number);

/// As `RGB5A3`.
[[nodiscard]] std::string_view to_string(GxFormat format);

[[nodiscard]] Tiling tiling_of(GxFormat format);

/// How many colours its pixels can name: 0 for a format without a palette.
[[nodiscard]] std::size_t palette_size(GxFormat format);

/// Two bytes for each colour.
[[nodiscard]] std::vector<Pixel> decode_gx_palette(ByteView data, GxPalette format);

struct GxPicture {
    GxFormat format = GxFormat::rgba8;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<Pixel> palette; ///< A pixel that names a colour past its end is clear.
    Mixing mixing = Mixing::eighths;
};

/// Too little data is an Error. More, such as the smaller mipmaps, is ignored.
[[nodiscard]] Image decode_gx(ByteView data, const GxPicture& picture);

} // namespace troupe::image
