#pragma once

#include "image/image.hpp"

#include <array>

/// S3TC: blocks of 4 × 4 pixels that each choose among four colours.
namespace troupe::image {

using Pixel = std::array<std::uint8_t, 4>;

/// How a block's two stored colours are mixed into its other two.
enum class Mixing {
    thirds,  ///< As on a PC or an Xbox. A clear pixel is black.
    eighths, ///< As the GameCube's hardware does it, by 5/8 and 3/8. A clear pixel keeps the mean colour.
};

/// A channel of `Bits` bits, taken from the low end of `word` and widened to 8 by repeating them.
template <unsigned Bits> [[nodiscard]] constexpr std::uint8_t widened(unsigned word) {
    unsigned wide = (word & ((1U << Bits) - 1)) << (8 - Bits);
    wide |= wide >> Bits;
    return static_cast<std::uint8_t>(wide | wide >> 2 * Bits);
}

[[nodiscard]] constexpr Pixel from_rgb565(unsigned word) {
    return {widened<5>(word >> 11U), widened<6>(word >> 5U), widened<5>(word), 255};
}

/// With `may_be_clear`, a block whose first word is not the greater has three colours and a clear one.
[[nodiscard]] std::array<Pixel, 4> block_colors(std::uint16_t first, std::uint16_t second, Mixing mixing,
                                                bool may_be_clear = true);

enum class Dxt {
    dxt1,
    dxt3, ///< With four bits of alpha for each pixel.
};

/// Little-endian blocks in plain row order. Too little data is an Error, and more is ignored.
[[nodiscard]] Image decode_dxt(ByteView data, std::uint32_t width, std::uint32_t height, Dxt format);

} // namespace troupe::image
