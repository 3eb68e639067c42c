#include "image/dds.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "image/tiles.hpp"

namespace troupe::image {
namespace {

constexpr std::size_t dds_height_offset = 12;
constexpr std::size_t dds_format_offset = 80;
constexpr std::size_t dds_header_bytes = 128;

// The pixel format's flags.
constexpr std::uint32_t dds_alpha = 0x1;
constexpr std::uint32_t dds_compressed = 0x4;
constexpr std::uint32_t dds_rgb = 0x40;

/// With fewer than seven steps between its two values, a block also has clear and opaque.
std::uint8_t dxt5_alpha(unsigned first, unsigned second, unsigned pick) {
    const unsigned steps = first > second ? 7 : 5;
    if (pick < 2) {
        return static_cast<std::uint8_t>(pick == 0 ? first : second);
    }
    if (pick > steps) {
        return pick == 6 ? 0 : 255;
    }
    return static_cast<std::uint8_t>(((steps + 1 - pick) * first + (pick - 1) * second) / steps);
}

void decode_dxt5_block(const std::uint8_t* bytes, Pixel* pixels) {
    ByteReader block(ByteView(bytes, 16), Endian::little);
    const std::uint64_t alphas = block.u64() >> 16U;
    const std::uint16_t first = block.u16();
    const std::array<Pixel, 4> colors = block_colors(first, block.u16(), Mixing::thirds, false);
    const std::uint32_t picks = block.u32();
    for (unsigned i = 0; i < 16; ++i) {
        pixels[i] = colors[picks >> 2 * i & 3U];
        pixels[i][3] = dxt5_alpha(bytes[0], bytes[1], static_cast<unsigned>(alphas >> 3 * i) & 7U);
    }
}

/// `masks` has the bits of red, green, blue and alpha.
Image decode_masked(ByteView data, std::uint32_t width, std::uint32_t height, std::size_t pixel_bytes,
                    const std::array<std::uint32_t, 4>& masks) {
    Image image = picture_to_fill(width, height, {1, 1, pixel_bytes}, data.size());
    for (std::size_t i = 0; i < image.rgba.size() / 4; ++i) {
        std::uint64_t word = 0;
        for (std::size_t byte = pixel_bytes; byte-- > 0;) {
            word = word << 8U | data[i * pixel_bytes + byte];
        }
        for (std::size_t c = 0; c < 4; ++c) {
            image.rgba[4 * i + c] = static_cast<std::uint8_t>(masks[c] == 0 ? 255 : (word & masks[c]) * 255 / masks[c]);
        }
    }
    return image;
}

} // namespace

Image read_dds(ByteView bytes) {
    ByteReader reader(bytes, Endian::little);
    reader.expect("DDS ");
    reader.seek(dds_height_offset);
    const std::uint32_t height = reader.u32();
    const std::uint32_t width = reader.u32();
    reader.seek(dds_format_offset);
    const std::uint32_t flags = reader.u32();
    const std::string code = reader.text(4);
    const std::uint32_t bits = reader.u32();
    std::array<std::uint32_t, 4> masks{reader.u32(), reader.u32(), reader.u32(), reader.u32()};
    masks[3] = (flags & dds_alpha) != 0 ? masks[3] : 0;
    reader.seek(dds_header_bytes);
    const ByteView data = reader.rest();

    if ((flags & dds_compressed) == 0) {
        if ((flags & dds_rgb) == 0 || (bits != 16 && bits != 24 && bits != 32)) {
            fail("troupe doesn't read this kind of DDS picture. Save it as PNG");
        }
        return decode_masked(data, width, height, bits / 8, masks);
    }
    if (code == "DXT5") {
        return decode_tiles<Tiling{4, 4, 16}>(data, width, height, decode_dxt5_block);
    }
    if (code != "DXT1" && code != "DXT3") {
        fail("troupe doesn't read a DDS picture of the kind {}. Save it as PNG", in_quotes(code));
    }
    return decode_dxt(data, width, height, code == "DXT1" ? Dxt::dxt1 : Dxt::dxt3);
}

} // namespace troupe::image
