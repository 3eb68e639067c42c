#include "core/bytes/byte_writer.hpp"
#include "core/bytes/checksum.hpp"
#include "core/fail.hpp"
#include "image/image.hpp"

namespace troupe::image {
namespace {

std::uint32_t adler32(ByteView bytes) {
    constexpr std::uint64_t modulus = 65521;
    std::uint64_t low = 1;
    std::uint64_t high = 0;
    // In 64 bits, the sums can't overflow within a picture's limit of pixels.
    // A run is summed column by column, which the compiler does in vector registers.
    constexpr std::size_t lanes = 16;
    constexpr std::size_t run = lanes * 256;
    for (; bytes.size() >= run; bytes = bytes.subspan(run)) {
        std::array<std::uint32_t, lanes> sums{};
        std::array<std::uint32_t, lanes> sums_of_sums{};
        for (const std::uint8_t* row = bytes.data(); row != bytes.data() + run; row += lanes) {
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                sums[lane] += row[lane];
                sums_of_sums[lane] += sums[lane];
            }
        }
        high += run * low;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            low += sums[lane];
            high += std::uint64_t{lanes} * sums_of_sums[lane] - lane * sums[lane];
        }
    }
    for (const std::uint8_t byte : bytes) {
        low += byte;
        high += low;
    }
    return static_cast<std::uint32_t>(high % modulus << 16U | low % modulus);
}

void write_png_chunk(ByteWriter& png, std::string_view type, ByteView data) {
    png.u32(narrow<std::uint32_t>(data.size(), "the picture's size"));
    png.text(type);
    png.bytes(data);
    png.u32(crc32(data, crc32(as_bytes(type))));
}

/// Each row opens with its filter, which is none.
template <std::size_t Channels> Bytes unfiltered_rows(const Image& image) {
    Bytes rows((std::size_t{image.width} * Channels + 1) * image.height + 1);
    const std::uint8_t* from = image.rgba.data();
    std::uint8_t* to = rows.data();
    for (std::uint32_t y = 0; y < image.height; ++y) {
        ++to;
        for (std::uint32_t x = image.width; x > 0; --x, from += 4, to += Channels) {
            std::memcpy(to, from, 4); // A whole word is quicker. What follows overwrites a surplus alpha.
        }
        *to = 0;
    }
    rows.pop_back();
    return rows;
}

Bytes stored_zlib(ByteView bytes) {
    constexpr std::size_t longest_block = 65535;
    ByteWriter zlib(Endian::little);
    zlib.reserve(bytes.size() + bytes.size() / 1000 + 16);
    zlib.text("\x78\x01");
    for (ByteView rest = bytes; !rest.empty();) {
        const auto size = static_cast<std::uint16_t>(std::min(rest.size(), longest_block));
        zlib.u8(size == rest.size() ? 1 : 0);
        zlib.u16(size);
        zlib.u16(static_cast<std::uint16_t>(~size));
        zlib.bytes(rest.first(size));
        rest = rest.subspan(size);
    }
    zlib.set_endian(Endian::big);
    zlib.u32(adler32(bytes));
    return zlib.finish();
}

} // namespace

Bytes write_stored_png(const Image& image) {
    require_pixels(image);
    const bool opaque = is_opaque(image);
    ByteWriter header(Endian::big);
    header.u32(image.width);
    header.u32(image.height);
    header.u8(8);              // Bits a channel.
    header.u8(opaque ? 2 : 6); // RGB or RGBA.
    header.fill(3);

    const Bytes data = stored_zlib(opaque ? unfiltered_rows<3>(image) : unfiltered_rows<4>(image));
    ByteWriter png(Endian::big);
    png.reserve(data.size() + 64);
    png.text("\x89PNG\r\n\x1A\n");
    write_png_chunk(png, "IHDR", header.finish());
    write_png_chunk(png, "IDAT", data);
    write_png_chunk(png, "IEND", {});
    return png.finish();
}

} // namespace troupe::image
