#include "image/dreamcast.hpp"

#include "core/fail.hpp"
#include "image/tiles.hpp"

#include <algorithm>
#include <bit>

namespace troupe::image {
namespace {

struct PvrPixels {
    std::uint8_t number;
    std::string_view name;
    std::array<unsigned, 4> bits{}; ///< Of red, green, blue and alpha. All are 0 if troupe can't decode it.
};

constexpr std::uint8_t argb1555 = 0;
constexpr std::uint8_t rgb565 = 1;
constexpr std::uint8_t argb4444 = 2;

constexpr auto pvr_pixels = std::to_array<PvrPixels>({
    {argb1555, "ARGB1555", {5, 5, 5, 1}},
    {rgb565, "RGB565", {5, 6, 5, 0}},
    {argb4444, "ARGB4444", {4, 4, 4, 4}},
    {3, "YUV"},
    {4, "bump map"},
    {6, "ARGB8888"},
});

/// The channels of a Pixel, from a word's lowest bits to its highest.
constexpr std::array<std::size_t, 4> pvr_channel_order{2, 1, 0, 3};

enum class PvrOrder { twiddled, rows, vq, small_vq, palette };

struct PvrLayout {
    std::uint8_t number;
    std::string_view name;
    PvrOrder order;
    bool mipmaps = false;
    std::size_t padding = 0; ///< Bytes before the smallest mipmap.
};

constexpr std::uint8_t twiddled_square = 1;
constexpr std::uint8_t twiddled_mipmaps = 2;
constexpr std::uint8_t plain_rows = 9;

constexpr auto pvr_layouts = std::to_array<PvrLayout>({
    {twiddled_square, "twiddled", PvrOrder::twiddled},
    {twiddled_mipmaps, "twiddled with mipmaps", PvrOrder::twiddled, true, 2},
    {3, "VQ", PvrOrder::vq},
    {4, "VQ with mipmaps", PvrOrder::vq, true, 1},
    {5, "4-bit palette", PvrOrder::palette},
    {6, "4-bit palette with mipmaps", PvrOrder::palette, true},
    {7, "8-bit palette", PvrOrder::palette},
    {8, "8-bit palette with mipmaps", PvrOrder::palette, true},
    {plain_rows, "rows", PvrOrder::rows},
    {0x0B, "rows", PvrOrder::rows},
    {0x0D, "twiddled", PvrOrder::twiddled},
    {0x10, "small VQ", PvrOrder::small_vq},
    {0x11, "small VQ with mipmaps", PvrOrder::small_vq, true, 1},
    {0x12, "twiddled with mipmaps", PvrOrder::twiddled, true, 6},
});

template <class Table> const auto& pvr_row(const Table& table, std::uint8_t number, std::string_view what) {
    const auto found = std::find_if(table.begin(), table.end(), [&](const auto& row) { return row.number == number; });
    if (found == table.end()) {
        fail("its {} format is {}, which the Dreamcast doesn't have", what, number);
    }
    return *found;
}

const PvrPixels& pixels_of(const PvrPicture& picture) {
    return pvr_row(pvr_pixels, picture.pixel_format, "pixel");
}

const PvrLayout& layout_of(const PvrPicture& picture) {
    return pvr_row(pvr_layouts, picture.data_format, "data");
}

Pixel pvr_color(unsigned word, const PvrPixels& format) {
    Pixel pixel{};
    for (const std::size_t channel : pvr_channel_order) {
        const unsigned most = (1U << format.bits[channel]) - 1;
        pixel[channel] = static_cast<std::uint8_t>(most == 0 ? 255 : (word & most) * 255 / most);
        word >>= format.bits[channel];
    }
    return pixel;
}

unsigned pvr_word(const std::uint8_t* pixel, const PvrPixels& format) {
    unsigned word = 0;
    unsigned shift = 0;
    for (const std::size_t channel : pvr_channel_order) {
        word |= (pixel[channel] * ((1U << format.bits[channel]) - 1) + 127) / 255 << shift;
        shift += format.bits[channel];
    }
    return word;
}

/// Where a pixel is among the level's.
std::size_t pvr_place(std::size_t x, std::size_t y, std::size_t width, std::size_t height, PvrOrder order) {
    return order == PvrOrder::rows ? y * width + x : interleaved_place(y, x, std::min(width, height));
}

/// A code stands for 2 × 2 pixels.
std::size_t code_count(const PvrLayout& layout, std::uint32_t width) {
    if (layout.order != PvrOrder::small_vq) {
        return layout.order == PvrOrder::vq ? 256 : 0;
    }
    const std::size_t without_mipmaps = width <= 16 ? 16 : std::size_t{width} * width / 32;
    return std::min<std::size_t>(width > 16 && layout.mipmaps ? 2 * without_mipmaps : without_mipmaps, 256);
}

void require_shape(const PvrPicture& picture, const PvrLayout& layout) {
    const bool are_powers = std::has_single_bit(picture.width) && std::has_single_bit(picture.height);
    if (layout.order != PvrOrder::rows && !(are_powers && std::min(picture.width, picture.height) > 1)) {
        fail("it has {} × {} pixels, but each side of this format is a power of two", picture.width, picture.height);
    }
    if (layout.mipmaps && picture.width != picture.height) {
        fail("it has {} × {} pixels, but a picture with mipmaps is square", picture.width, picture.height);
    }
}

Image halved(const Image& image) {
    const std::size_t side = image.width / 2;
    const std::size_t row = std::size_t{image.width} * 4;
    Image half{"", image.width / 2, image.height / 2, Bytes(side * side * 4)};
    for (std::size_t i = 0; i < half.rgba.size(); ++i) {
        const std::uint8_t* from = &image.rgba[i / 4 / side * 2 * row + i / 4 % side * 8 + i % 4];
        half.rgba[i] = static_cast<std::uint8_t>((from[0] + from[4] + from[row] + from[row + 4] + 2) / 4);
    }
    return half;
}

} // namespace

std::string format_name(const PvrPicture& picture) {
    const std::string_view pixels = pixels_of(picture).name;
    return fmt::format("{}, {}", pixels, layout_of(picture).name);
}

bool can_decode(const PvrPicture& picture) {
    return pixels_of(picture).bits[0] != 0 && layout_of(picture).order != PvrOrder::palette;
}

bool has_mipmaps(const PvrPicture& picture) {
    return layout_of(picture).mipmaps;
}

Image decode_pvr(ByteView data, const PvrPicture& picture) {
    if (!can_decode(picture)) {
        fail("troupe doesn't read its format, which is {}", format_name(picture));
    }
    const PvrLayout& layout = layout_of(picture);
    const PvrPixels& format = pixels_of(picture);
    require_shape(picture, layout);

    const std::size_t codes = code_count(layout, picture.width);
    const Tiling tiling = codes > 0 ? Tiling{2, 2, 1} : Tiling{1, 1, 2};
    const std::uint64_t smaller =
        layout.mipmaps ? (tiling.size_of(picture.width, picture.height) - tiling.bytes) / 3 : 0;
    const auto start =
        static_cast<std::size_t>(std::min<std::uint64_t>(8 * codes + layout.padding + smaller, data.size()));
    Image image = picture_to_fill(picture.width, picture.height, tiling, data.size() - start);

    std::uint8_t* to = image.rgba.data();
    for (std::size_t y = 0; y < picture.height; ++y) {
        for (std::size_t x = 0; x < picture.width; ++x, to += sizeof(Pixel)) {
            // The four pixels of a code are neighbours in twiddled order too.
            const std::size_t place = pvr_place(x, y, picture.width, picture.height, layout.order);
            const std::size_t code = codes > 0 ? data[start + place / 4] : 0;
            if (codes > 0 && code >= codes) {
                fail("a pixel uses code {}, but its code book has only {}", code, codes);
            }
            const std::size_t at = codes > 0 ? 8 * code + 2 * (place % 4) : start + 2 * place;
            std::memcpy(to, pvr_color(data[at] | unsigned{data[at + 1]} << 8U, format).data(), sizeof(Pixel));
        }
    }
    return image;
}

PvrPicture pvr_format_for(const Image& image, bool mipmaps) {
    require_pixels(image);
    for (const std::uint32_t side : {image.width, image.height}) {
        if (!std::has_single_bit(side) || side < 8 || side > 1024) {
            fail("it has {} × {} pixels, but each side of a PVR texture is 8, 16, 32, 64, 128, 256, 512 or 1024. "
                 "Resize it, or use a texture pack",
                 image.width, image.height);
        }
    }
    PvrPicture picture{is_opaque(image) ? rgb565 : argb1555, mipmaps ? twiddled_mipmaps : twiddled_square, image.width,
                       image.height};
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
        if (image.rgba[i] != 0 && image.rgba[i] != 255) {
            picture.pixel_format = argb4444;
        }
    }
    if (image.width != image.height) {
        picture.data_format = plain_rows;
    }
    return picture;
}

Bytes encode_pvr(const Image& image, const PvrPicture& picture) {
    const PvrLayout& layout = layout_of(picture);
    const PvrPixels& format = pixels_of(picture);
    std::vector<Image> levels{image};
    while (layout.mipmaps && levels.back().width > 1) {
        levels.push_back(halved(levels.back()));
    }
    Bytes data(layout.padding);
    std::reverse(levels.begin(), levels.end());
    for (const Image& level : levels) {
        const std::size_t start = data.size();
        const std::size_t width = level.width;
        data.resize(start + level.rgba.size() / 2);
        for (std::size_t i = 0; i < level.rgba.size() / 4; ++i) {
            const std::size_t at = start + 2 * pvr_place(i % width, i / width, width, level.height, layout.order);
            const unsigned word = pvr_word(&level.rgba[4 * i], format);
            data[at] = static_cast<std::uint8_t>(word);
            data[at + 1] = static_cast<std::uint8_t>(word >> 8U);
        }
    }
    return data;
}

} // namespace troupe::image
