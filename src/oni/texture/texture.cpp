#include "oni/texture/texture.hpp"

#include "image/tiles.hpp"
#include "oni/templates/fields.hpp"
#include "troupe/core/limits.hpp"

#include <stb_dxt.h>

namespace troupe::oni {
namespace {

using image::Pixel;

struct ChannelBits {
    unsigned shift = 0;
    unsigned bits = 0;
};

struct PixelFormat {
    std::int64_t id;
    std::size_t bytes;                   ///< Of a pixel or, in DXT1, of a block.
    std::array<ChannelBits, 4> channels; ///< Red, green, blue and alpha in a little-endian word.
    std::uint32_t unused = 0;            ///< Bits that are written as ones.
};

constexpr std::int64_t bgra4444 = 0;
constexpr std::int64_t dxt1 = 9;
constexpr std::uint32_t block_side = 4;
constexpr std::int64_t mipmaps_flag = 0x1;
constexpr std::int64_t environment_flag = 0x200;
constexpr std::int64_t little_endian_flag = 0x1000;

constexpr auto pixel_formats = std::to_array<PixelFormat>({
    {bgra4444, 2, {{{8, 4}, {4, 4}, {0, 4}, {12, 4}}}},
    {1, 2, {{{10, 5}, {5, 5}, {0, 5}}}, 0x8000},
    {2, 2, {{{10, 5}, {5, 5}, {0, 5}, {15, 1}}}},
    {7, 4, {{{0, 8}, {8, 8}, {16, 8}, {24, 8}}}},
    {8, 4, {{{16, 8}, {8, 8}, {0, 8}}}, 0xFF000000},
    {dxt1, 8, {{{11, 5}, {5, 6}, {0, 5}}}},
});

const PixelFormat& pixel_format(const Instance& txmp) {
    const std::int64_t id = integer_of(txmp, "format");
    for (const PixelFormat& format : pixel_formats) {
        if (format.id == id) {
            return format;
        }
    }
    fail("its pixel format is {}, but troupe knows only the six that the game's textures use: 0, 1, 2, 7, 8 and 9", id);
}

/// The channel in a word's low bits, scaled so that `most`, its largest value, becomes 255.
constexpr std::uint8_t widened(std::uint32_t word, std::uint32_t most) {
    return static_cast<std::uint8_t>(((word & most) * 255 + most / 2) / most);
}

Pixel unpack_pixel(const PixelFormat& format, std::uint32_t word) {
    Pixel pixel{};
    for (std::size_t c = 0; c < pixel.size(); ++c) {
        const std::uint32_t most = (1U << format.channels[c].bits) - 1;
        pixel[c] = most == 0 ? 255 : widened(word >> format.channels[c].shift, most);
    }
    return pixel;
}

/// `unpack_pixel` for DXT1's colours. With constant widths it needs no division.
Pixel unpack_565(std::uint32_t word) {
    return {widened(word >> 11U, 31), widened(word >> 5U, 63), widened(word, 31), 255};
}

std::uint32_t pack_pixel(const PixelFormat& format, const Pixel& pixel) {
    std::uint32_t word = format.unused;
    for (std::size_t c = 0; c < pixel.size(); ++c) {
        word |= (pixel[c] * ((1U << format.channels[c].bits) - 1) + 127) / 255 << format.channels[c].shift;
    }
    return word;
}

std::uint8_t* pixel_at(image::Image& image, std::size_t x, std::size_t y) {
    return &image.rgba[(y * image.width + x) * sizeof(Pixel)];
}

/// Past the edge, the nearest pixel.
Pixel clamped_pixel(const image::Image& image, std::uint32_t x, std::uint32_t y) {
    const std::size_t at = std::size_t{std::min(y, image.height - 1)} * image.width + std::min(x, image.width - 1);
    Pixel pixel;
    std::memcpy(pixel.data(), &image.rgba[at * sizeof pixel], sizeof pixel);
    return pixel;
}

/// Unlike `image::decode_dxt`, this rounds the colours as the other formats' are, and the engine's decoder keeps the
/// fourth colour opaque, even where it is black.
void decode_block(const std::uint8_t* block, Pixel* pixels) {
    const auto word = [&](std::size_t at) { return static_cast<std::uint16_t>(block[at] | block[at + 1] << 8U); };
    const bool has_four = word(0) > word(2);
    std::array<Pixel, 4> palette{unpack_565(word(0)), unpack_565(word(2)), Pixel{0, 0, 0, 255}, Pixel{0, 0, 0, 255}};
    for (std::size_t c = 0; c < 3; ++c) {
        const int a = palette[0][c];
        const int b = palette[1][c];
        palette[2][c] = static_cast<std::uint8_t>(has_four ? (2 * a + b) / 3 : (a + b) / 2);
        palette[3][c] = static_cast<std::uint8_t>(has_four ? (a + 2 * b) / 3 : 0);
    }
    for (unsigned i = 0; i < block_side * block_side; ++i) {
        pixels[i] = palette[block[4 + i / 4] >> i % 4 * 2 & 3U];
    }
}

image::Image decode_level(const PixelFormat& format, const MipLevel& level, ByteView data) {
    if (format.id == dxt1) {
        return image::decode_tiles<image::Tiling{block_side, block_side, 8}>(data, level.width, level.height,
                                                                             decode_block);
    }
    image::Image image = image::picture_to_fill(level.width, level.height, {1, 1, format.bytes}, data.size());
    ByteReader reader(data, Endian::little);
    for (auto to = image.rgba.begin(); to != image.rgba.end();) {
        const Pixel pixel = unpack_pixel(format, format.bytes == 2 ? reader.u16() : reader.u32());
        to = std::copy(pixel.begin(), pixel.end(), to);
    }
    return image;
}

void encode_block(const image::Image& image, std::uint32_t left, std::uint32_t top, Bytes& pixels) {
    std::array<Pixel, std::size_t{block_side} * block_side> block{};
    for (std::uint32_t i = 0; i < block.size(); ++i) {
        block.at(i) = clamped_pixel(image, left + i % block_side, top + i / block_side);
        block.at(i)[3] = 255;
    }
    std::array<std::uint8_t, 8> packed{};
    stb_compress_dxt_block(packed.data(), block[0].data(), 0, STB_DXT_HIGHQUAL);
    pixels.insert(pixels.end(), packed.begin(), packed.end());
}

void encode_level(const PixelFormat& format, const image::Image& image, Bytes& pixels) {
    const std::uint32_t step = format.id == dxt1 ? block_side : 1;
    for (std::uint32_t y = 0; y < image.height; y += step) {
        for (std::uint32_t x = 0; x < image.width; x += step) {
            if (format.id == dxt1) {
                encode_block(image, x, y, pixels);
            } else {
                pixels.resize(pixels.size() + format.bytes);
                store_integer(pixels, pixels.size() - format.bytes, format.bytes == 2 ? Kind::u16 : Kind::u32,
                              pack_pixel(format, clamped_pixel(image, x, y)));
            }
        }
    }
}

/// Each pixel is the mean of the four that it replaces.
image::Image halved(const image::Image& image, const MipLevel& level) {
    image::Image half{"", level.width, level.height, Bytes(std::size_t{level.width} * level.height * sizeof(Pixel))};
    for (std::uint32_t y = 0; y < half.height; ++y) {
        for (std::uint32_t x = 0; x < half.width; ++x) {
            const std::array four{clamped_pixel(image, 2 * x, 2 * y), clamped_pixel(image, 2 * x + 1, 2 * y),
                                  clamped_pixel(image, 2 * x, 2 * y + 1), clamped_pixel(image, 2 * x + 1, 2 * y + 1)};
            for (std::size_t c = 0; c < sizeof(Pixel); ++c) {
                pixel_at(half, x, y)[c] =
                    static_cast<std::uint8_t>((four[0][c] + four[1][c] + four[2][c] + four[3][c] + 2) / 4);
            }
        }
    }
    return half;
}

} // namespace

bool has_known_format(const Instance& txmp) {
    return std::any_of(pixel_formats.begin(), pixel_formats.end(),
                       [&](const PixelFormat& format) { return format.id == integer_of(txmp, "format"); });
}

std::vector<MipLevel> mip_levels(const Instance& txmp) {
    const PixelFormat& format = pixel_format(txmp);
    const std::uint32_t side = format.id == dxt1 ? block_side : 1;
    auto width = static_cast<std::uint32_t>(integer_of(txmp, "width"));
    auto height = static_cast<std::uint32_t>(integer_of(txmp, "height"));
    check_limit(std::uint64_t{width} * height, limits::image_pixels, "pixels");

    std::vector<MipLevel> levels;
    for (bool more = width > 0 && height > 0; more;) {
        levels.push_back({width, height, (height + side - 1) / side, (width + side - 1) / side * format.bytes});
        more = (integer_of(txmp, "flags") & mipmaps_flag) != 0 && (width > 1 || height > 1);
        width = std::max(width / 2, 1U);
        height = std::max(height / 2, 1U);
    }
    return levels;
}

std::size_t pixel_bytes(const Instance& txmp) {
    std::size_t bytes = 0;
    for (const MipLevel& level : mip_levels(txmp)) {
        bytes += level.rows * level.row_bytes;
    }
    return bytes;
}

image::Image read_texture(const Instance& txmp, std::size_t level) {
    const PixelFormat& format = pixel_format(txmp);
    const std::vector<MipLevel> levels = mip_levels(txmp);
    ByteReader reader(bytes_of(txmp, field_of(txmp.tag, "pixels")), Endian::little, "the pixels");
    if (reader.at_end()) {
        fail("it has no pixels");
    }
    if (level >= levels.size()) {
        fail("it has {}, counted from 0, so there is no number {}", counted(levels.size(), "mipmap"), level);
    }
    for (const MipLevel& larger : std::span(levels).first(level)) {
        reader.skip(larger.rows * larger.row_bytes);
    }
    return decode_level(format, levels[level], reader.rest());
}

bool has_alpha(const Instance& txmp) {
    return pixel_format(txmp).channels.back().bits > 0;
}

Instance new_texture(std::string name, const image::Image& image) {
    Instance txmp = new_instance("TXMP", std::move(name));
    set_integer(txmp, "flags", mipmaps_flag | little_endian_flag);
    set_integer(txmp, "format", is_opaque(image) ? dxt1 : bgra4444);
    return txmp;
}

void write_texture(Instance& txmp, const image::Image& image, const TextureOptions& options) {
    const Instance before = txmp;
    set_integer(txmp, "width", narrow<std::uint16_t>(image.width, "the picture's width"));
    set_integer(txmp, "height", narrow<std::uint16_t>(image.height, "the picture's height"));
    set_integer(txmp, "format", options.format.value_or(integer_of(txmp, "format")));
    if (options.mipmaps) {
        set_integer(txmp, "flags", (integer_of(txmp, "flags") & ~mipmaps_flag) | (*options.mipmaps ? mipmaps_flag : 0));
    }
    if (txmp == before && !txmp.parts.empty() && read_texture(txmp).rgba == image.rgba) {
        return;
    }
    set_integer(txmp, "flags", integer_of(txmp, "flags") | little_endian_flag);
    Bytes pixels;
    image::Image picture = image;
    for (const MipLevel& level : mip_levels(txmp)) {
        if (!pixels.empty()) {
            picture = halved(picture, level);
        }
        encode_level(pixel_format(txmp), picture, pixels);
    }
    txmp.parts["pixels"] = std::move(pixels);
}

void keep_reflectivity(const Instance& txmp, image::Image& image) {
    if (txmp.parts.empty() || !has_flag(txmp, "HasEnvMap") || !has_alpha(txmp) || !is_opaque(image)) {
        return;
    }
    const image::Image old = read_texture(txmp);
    for (std::uint32_t y = 0; y < image.height; ++y) {
        for (std::uint32_t x = 0; x < image.width; ++x) {
            pixel_at(image, x, y)[3] =
                clamped_pixel(old, static_cast<std::uint32_t>(std::uint64_t{x} * old.width / image.width),
                              static_cast<std::uint32_t>(std::uint64_t{y} * old.height / image.height))[3];
        }
    }
}

void set_environment_map(InstanceFile& file, const std::string& name) {
    const std::uint32_t link = name.empty() ? 0 : link_to(file, name.starts_with("TXMP") ? name : "TXMP" + name);
    Instance& txmp = file.instances.front();
    set_integer(txmp, "environment_map", link);
    set_integer(txmp, "flags", integer_of(txmp, "flags") | environment_flag);
}

} // namespace troupe::oni
