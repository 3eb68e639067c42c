#include "image/gamecube.hpp"

#include "core/fail.hpp"

namespace troupe::image {
namespace {

constexpr Tiling gx_4_bits{8, 8, 32};
constexpr Tiling gx_8_bits{8, 4, 32};
constexpr Tiling gx_16_bits{4, 4, 32};
constexpr Tiling gx_32_bits{4, 4, 64};

unsigned gx_word(const std::uint8_t* bytes) {
    return unsigned{bytes[0]} << 8U | bytes[1];
}

constexpr Pixel gx_grey(std::uint8_t level, std::uint8_t alpha) {
    return {level, level, level, alpha};
}

template <unsigned Bits> Pixel from_intensity(unsigned value) {
    return gx_grey(widened<Bits>(value), widened<Bits>(value));
}

template <unsigned Bits> Pixel from_intensity_and_alpha(unsigned value) {
    return gx_grey(widened<Bits>(value), widened<Bits>(value >> Bits));
}

Pixel from_rgb5a3(unsigned word) {
    if (word >= 0x8000) {
        return {widened<5>(word >> 10U), widened<5>(word >> 5U), widened<5>(word), 255};
    }
    return {widened<4>(word >> 8U), widened<4>(word >> 4U), widened<4>(word), widened<3>(word >> 12U)};
}

/// For the formats whose tile is one number after another. Of two in a byte, the high one comes first.
template <Tiling Tile, class Color>
Image decode_gx_values(ByteView data, const GxPicture& picture, const Color& color) {
    return decode_tiles<Tile>(data, picture.width, picture.height, [&](const std::uint8_t* bytes, Pixel* pixels) {
        constexpr std::size_t count = std::size_t{Tile.width} * Tile.height;
        for (std::size_t i = 0; i < count; ++i) {
            if constexpr (count > Tile.bytes) {
                pixels[i] = color(bytes[i / 2] >> (1 - i % 2) * 4 & 15U);
            } else {
                pixels[i] = color(count == Tile.bytes ? bytes[i] : gx_word(bytes + 2 * i));
            }
        }
    });
}

template <Tiling Tile, Pixel (*Color)(unsigned)> Image decode_gx_direct(ByteView data, const GxPicture& picture) {
    return decode_gx_values<Tile>(data, picture, [](unsigned value) { return Color(value); });
}

template <Tiling Tile> Image decode_gx_indexed(ByteView data, const GxPicture& picture) {
    return decode_gx_values<Tile>(data, picture, [&](unsigned value) {
        const unsigned index = value & 0x3FFFU;
        return index < picture.palette.size() ? picture.palette[index] : Pixel{};
    });
}

Image decode_gx_rgba8(ByteView data, const GxPicture& picture) {
    return decode_tiles<gx_32_bits>(data, picture.width, picture.height, [](const std::uint8_t* bytes, Pixel* pixels) {
        for (std::size_t i = 0; i < 16; ++i) {
            pixels[i] = {bytes[2 * i + 1], bytes[32 + 2 * i], bytes[33 + 2 * i], bytes[2 * i]};
        }
    });
}

/// A tile is four DXT1 blocks, big-endian, with each row's first pixel in the top bits.
Image decode_gx_cmpr(ByteView data, const GxPicture& picture) {
    return decode_tiles<gx_4_bits>(data, picture.width, picture.height, [&](const std::uint8_t* block, Pixel* pixels) {
        for (const unsigned corner : {0U, 4U, 32U, 36U}) {
            const auto colors = block_colors(gx_word(block), gx_word(block + 2), picture.mixing);
            for (unsigned y = 0; y < 4; ++y) {
                const unsigned picks = block[4 + y];
                Pixel* row = pixels + corner + y * gx_4_bits.width;
                row[0] = colors[picks >> 6U];
                row[1] = colors[picks >> 4U & 3U];
                row[2] = colors[picks >> 2U & 3U];
                row[3] = colors[picks & 3U];
            }
            block += 8;
        }
    });
}

struct GxRow {
    GxFormat format;
    std::string_view name;
    Tiling tiling;
    Image (*decode)(ByteView data, const GxPicture& picture);
    std::size_t palette_size = 0;
};

constexpr auto gx_formats = std::to_array<GxRow>({
    {GxFormat::i4, "I4", gx_4_bits, decode_gx_direct<gx_4_bits, from_intensity<4>>},
    {GxFormat::i8, "I8", gx_8_bits, decode_gx_direct<gx_8_bits, from_intensity<8>>},
    {GxFormat::ia4, "IA4", gx_8_bits, decode_gx_direct<gx_8_bits, from_intensity_and_alpha<4>>},
    {GxFormat::ia8, "IA8", gx_16_bits, decode_gx_direct<gx_16_bits, from_intensity_and_alpha<8>>},
    {GxFormat::rgb565, "RGB565", gx_16_bits, decode_gx_direct<gx_16_bits, from_rgb565>},
    {GxFormat::rgb5a3, "RGB5A3", gx_16_bits, decode_gx_direct<gx_16_bits, from_rgb5a3>},
    {GxFormat::rgba8, "RGBA8", gx_32_bits, decode_gx_rgba8},
    {GxFormat::c4, "C4", gx_4_bits, decode_gx_indexed<gx_4_bits>, 16},
    {GxFormat::c8, "C8", gx_8_bits, decode_gx_indexed<gx_8_bits>, 256},
    {GxFormat::c14x2, "C14X2", gx_16_bits, decode_gx_indexed<gx_16_bits>, 16384},
    {GxFormat::cmpr, "CMPR", gx_4_bits, decode_gx_cmpr},
});

const GxRow& gx_row(unsigned number) {
    for (const GxRow& row : gx_formats) {
        if (static_cast<unsigned>(row.format) == number) {
            return row;
        }
    }
    fail("its pixel format is {}, which the GameCube doesn't have", number);
}

const GxRow& gx_row(GxFormat format) {
    return gx_row(static_cast<unsigned>(format));
}

} // namespace

GxFormat gx_format(unsigned number) {
    return gx_row(number).format;
}

GxPalette gx_palette(unsigned number) {
    if (number > static_cast<unsigned>(GxPalette::rgb5a3)) {
        fail("its palette's format is {}, which the GameCube doesn't have", number);
    }
    return static_cast<GxPalette>(number);
}

std::string_view to_string(GxFormat format) {
    return gx_row(format).name;
}

Tiling tiling_of(GxFormat format) {
    return gx_row(format).tiling;
}

std::size_t palette_size(GxFormat format) {
    return gx_row(format).palette_size;
}

std::vector<Pixel> decode_gx_palette(ByteView data, GxPalette format) {
    constexpr std::array<Pixel (*)(unsigned), 3> decoders{from_intensity_and_alpha<8>, from_rgb565, from_rgb5a3};
    std::vector<Pixel> palette(data.size() / 2);
    for (std::size_t i = 0; i < palette.size(); ++i) {
        palette[i] = decoders.at(static_cast<std::size_t>(format))(gx_word(&data[2 * i]));
    }
    return palette;
}

Image decode_gx(ByteView data, const GxPicture& picture) {
    return gx_row(picture.format).decode(data, picture);
}

} // namespace troupe::image
