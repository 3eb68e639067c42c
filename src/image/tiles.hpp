#pragma once

#include "image/dxt.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

/// For formats that store a picture as equal tiles, from left to right and then downwards.
namespace troupe::image {

struct Tiling {
    std::uint32_t width;
    std::uint32_t height;
    std::size_t bytes;

    /// Of a whole picture, which is rounded up to whole tiles.
    [[nodiscard]] constexpr std::uint64_t size_of(std::uint64_t across, std::uint64_t down) const {
        return (across + width - 1) / width * ((down + height - 1) / height) * bytes;
    }

    /// For a picture that is `across` pixels wide: the first byte of a pixel's tile, and the pixel's number in that.
    [[nodiscard]] constexpr std::pair<std::size_t, std::size_t> place_of(std::size_t x, std::size_t y,
                                                                         std::size_t across) const {
        return {(y / height * ((across + width - 1) / width) + x / width) * bytes, y % height * width + x % width};
    }
};

/// Where a pixel lies if the bits of its two coordinates take turns, from the lowest bit of `first` on. The Xbox's
/// swizzling puts x first, and the Dreamcast's twiddling y. Both sides are powers of two, and `side` is the shorter.
/// A rectangle is a row or a column of such squares.
[[nodiscard]] constexpr std::size_t interleaved_place(std::size_t first, std::size_t second, std::size_t side) {
    const auto spread = [](std::size_t bits) { // Moves bit k of a 16-bit number to bit 2k.
        bits = (bits | bits << 8U) & 0x00FF00FFU;
        bits = (bits | bits << 4U) & 0x0F0F0F0FU;
        bits = (bits | bits << 2U) & 0x33333333U;
        return (bits | bits << 1U) & 0x55555555U;
    };
    return (first / side + second / side) * side * side + (spread(second % side) << 1U | spread(first % side));
}

/// A picture for `available` bytes to fill. One that is empty, past the limit or needs more bytes is an Error.
[[nodiscard]] Image picture_to_fill(std::uint32_t width, std::uint32_t height, Tiling tiling, std::size_t available);

/// Calls `decode(bytes, pixels)` for each tile. It fills the tile's pixels row by row.
template <Tiling Tile, class Decode>
[[nodiscard]] Image decode_tiles(ByteView data, std::uint32_t width, std::uint32_t height, const Decode& decode) {
    Image image = picture_to_fill(width, height, Tile, data.size());
    std::array<Pixel, std::size_t{Tile.width} * Tile.height> pixels{};
    const std::uint8_t* bytes = data.data();
    for (std::size_t top = 0; top < height; top += Tile.height) {
        const std::size_t rows = std::min<std::size_t>(Tile.height, height - top);
        for (std::size_t left = 0; left < width; left += Tile.width, bytes += Tile.bytes) {
            decode(bytes, pixels.data());
            for (std::size_t y = 0; y < rows; ++y) {
                std::uint8_t* to = &image.rgba[((top + y) * width + left) * sizeof(Pixel)];
                if (left + Tile.width <= width) {
                    std::memcpy(to, &pixels[y * Tile.width], Tile.width * sizeof(Pixel)); // A constant size is quick.
                } else {
                    std::memcpy(to, &pixels[y * Tile.width], (width - left) * sizeof(Pixel));
                }
            }
        }
    }
    return image;
}

} // namespace troupe::image
