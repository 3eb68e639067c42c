#include "image/tga.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "troupe/core/limits.hpp"

// stb's reader won't serve: it makes up the pixels of a file that is cut short, and drops the alpha of 16-bit ones.
namespace troupe::image {
namespace {

using TgaPixel = std::array<std::uint8_t, 4>;

constexpr std::size_t tga_header_size = 18;
constexpr unsigned tga_mapped = 1;
constexpr unsigned tga_grey = 3;

struct TgaHeader {
    std::uint8_t id_length, has_map, type;
    std::uint16_t first_entry, entries;
    std::uint8_t entry_bits;
    std::uint32_t origin;
    std::uint16_t width, height;
    std::uint8_t bits, descriptor;

    [[nodiscard]] unsigned kind() const { return type & 7U; }
    [[nodiscard]] bool is_packed() const { return (type & 8U) != 0; }
    [[nodiscard]] bool has_alpha() const { return (descriptor & 15U) != 0; }

    [[nodiscard]] bool makes_sense() const {
        const auto is_color = [](unsigned size) { return size == 15 || size == 16 || size == 24 || size == 32; };
        const bool fits = kind() == tga_mapped || kind() == tga_grey ? bits == 8 || bits == 16 : is_color(bits);
        return type < 12 && kind() >= tga_mapped && kind() <= tga_grey && has_map <= 1 && fits && width > 0 &&
               height > 0 && (kind() != tga_mapped || (has_map == 1 && is_color(entry_bits)));
    }
};

TgaHeader read_tga_header(ByteReader& in) {
    return {in.u8(), in.u8(), in.u8(), in.u16(), in.u16(), in.u8(), in.u32(), in.u16(), in.u16(), in.u8(), in.u8()};
}

TgaPixel read_tga_color(ByteReader& reader, unsigned bits, bool has_alpha) {
    if (bits >= 24) {
        const ByteView bgra = reader.bytes(bits / 8);
        return {bgra[2], bgra[1], bgra[0], bits == 32 ? bgra[3] : std::uint8_t{255}};
    }
    const unsigned word = reader.u16();
    const auto channel = [&](unsigned shift) {
        return static_cast<std::uint8_t>(((word >> shift & 31U) * 255 + 15) / 31);
    };
    return {channel(10), channel(5), channel(0), static_cast<std::uint8_t>(has_alpha && word < 0x8000 ? 0 : 255)};
}

TgaPixel read_tga_pixel(ByteReader& reader, const TgaHeader& header, std::span<const TgaPixel> map) {
    if (header.kind() == tga_grey) {
        const std::uint8_t grey = reader.u8();
        return {grey, grey, grey, header.bits == 16 ? reader.u8() : std::uint8_t{255}};
    }
    if (header.kind() != tga_mapped) {
        return read_tga_color(reader, header.bits, header.has_alpha());
    }
    const std::size_t entry = (header.bits == 8 ? std::size_t{reader.u8()} : reader.u16()) - header.first_entry;
    if (entry >= map.size()) {
        reader.fail("this pixel's colour is not in the picture's table of colours");
    }
    return map[entry];
}

/// Many programs write 32 bits with the last byte 0, and declare no alpha.
void ignore_unused_alpha(Image& image) {
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
        if (image.rgba[i] != 0) {
            return;
        }
    }
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
        image.rgba[i] = 255;
    }
}

} // namespace

bool is_tga(const File& file) {
    const Bytes head = extension_of(file.path()) == "tga" ? file.head(tga_header_size) : Bytes();
    ByteReader reader(head, Endian::little);
    return head.size() == tga_header_size && read_tga_header(reader).makes_sense();
}

Image read_tga(ByteView bytes) {
    constexpr std::size_t longest_run = 128;
    ByteReader reader(bytes, Endian::little, "the picture");
    const TgaHeader header = read_tga_header(reader);
    if (!header.makes_sense()) {
        fail("the picture's TGA header is damaged");
    }
    reader.skip(header.id_length);
    std::vector<TgaPixel> map(header.kind() == tga_mapped ? header.entries : 0);
    for (TgaPixel& entry : map) {
        entry = read_tga_color(reader, header.entry_bits, header.has_alpha());
    }
    reader.skip(header.has_map == 1 && map.empty() ? header.entries * ((header.entry_bits + 7U) / 8) : 0);

    const std::size_t area = std::size_t{header.width} * header.height;
    check_limit(area, limits::image_pixels, "pixels");
    if (area / (header.is_packed() ? longest_run : 1) > reader.remaining()) {
        fail("the picture is cut short: it has too few bytes for {} × {} pixels", header.width, header.height);
    }
    Image image{"", header.width, header.height, Bytes(area * sizeof(TgaPixel))};
    for (std::size_t done = 0; done < area;) {
        const unsigned packet = header.is_packed() ? reader.u8() : 0;
        TgaPixel pixel{};
        for (std::size_t i = 0; i <= packet % longest_run && done < area; ++i, ++done) {
            pixel = i == 0 || packet < longest_run ? read_tga_pixel(reader, header, map) : pixel;
            const std::size_t x =
                (header.descriptor & 0x10U) != 0 ? header.width - 1 - done % header.width : done % header.width;
            const std::size_t y =
                (header.descriptor & 0x20U) != 0 ? done / header.width : header.height - 1 - done / header.width;
            std::memcpy(&image.rgba[(y * header.width + x) * sizeof pixel], pixel.data(), sizeof pixel);
        }
    }
    if (!header.has_alpha()) {
        ignore_unused_alpha(image);
    }
    return image;
}

Image read_picture(const File& file) {
    const bool is_other = file.starts_with("\x89PNG") || file.starts_with("\xFF\xD8");
    return extension_of(file.path()) == "tga" && !is_other ? read_tga(file.read()) : read_image(file.read());
}

} // namespace troupe::image
