#include "image/dxt.hpp"

#include "image/tiles.hpp"

namespace troupe::image {
namespace {

void decode_dxt_colors(const std::uint8_t* block, Pixel* pixels, bool may_be_clear) {
    const auto word = [&](std::size_t at) { return static_cast<std::uint16_t>(block[at] | block[at + 1] << 8U); };
    const std::array<Pixel, 4> colors = block_colors(word(0), word(2), Mixing::thirds, may_be_clear);
    for (unsigned i = 0; i < 16; ++i) {
        pixels[i] = colors[block[4 + i / 4] >> i % 4 * 2 & 3U];
    }
}

} // namespace

std::array<Pixel, 4> block_colors(std::uint16_t first, std::uint16_t second, Mixing mixing, bool may_be_clear) {
    const bool has_four = first > second || !may_be_clear;
    std::array<Pixel, 4> colors{from_rgb565(first), from_rgb565(second), Pixel{0, 0, 0, 255}, Pixel{}};
    const auto nearer = [&](unsigned a, unsigned b) {
        return static_cast<std::uint8_t>(mixing == Mixing::thirds ? (2 * a + b) / 3 : (5 * a + 3 * b) / 8);
    };
    for (std::size_t c = 0; c < 3; ++c) {
        const unsigned a = colors[0][c];
        const unsigned b = colors[1][c];
        if (has_four) {
            colors[2][c] = nearer(a, b);
            colors[3][c] = nearer(b, a);
        } else {
            colors[2][c] = static_cast<std::uint8_t>((a + b) / 2);
            colors[3][c] = mixing == Mixing::eighths ? colors[2][c] : 0;
        }
    }
    colors[3][3] = has_four ? 255 : 0;
    return colors;
}

Image decode_dxt(ByteView data, std::uint32_t width, std::uint32_t height, Dxt format) {
    if (format == Dxt::dxt1) {
        return decode_tiles<Tiling{4, 4, 8}>(data, width, height, [](const std::uint8_t* block, Pixel* pixels) {
            decode_dxt_colors(block, pixels, true);
        });
    }
    return decode_tiles<Tiling{4, 4, 16}>(data, width, height, [](const std::uint8_t* block, Pixel* pixels) {
        decode_dxt_colors(block + 8, pixels, false);
        for (unsigned i = 0; i < 16; ++i) {
            pixels[i][3] = widened<4>(block[i / 2] >> i % 2 * 4);
        }
    });
}

} // namespace troupe::image
