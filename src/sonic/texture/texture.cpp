#include "sonic/texture/texture.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "image/dds.hpp"
#include "image/dreamcast.hpp"
#include "image/gamecube.hpp"
#include "image/png.hpp"

namespace troupe::sonic {
namespace {

constexpr std::size_t texture_header_bytes = 16;
constexpr std::size_t chunk_alignment = 16;
constexpr std::size_t png_size_offset = 16;
constexpr std::size_t dds_size_offset = 12;

// A GVR's flags, in the low half of the byte that has its palette's format.
constexpr unsigned gvr_mipmaps = 1;
constexpr unsigned gvr_own_palette = 8;

/// Both consoles' chunks open alike. A GVR's two format bytes are its flags and its pixel format.
image::PvrPicture chunk_header(const ConsoleTexture& texture) {
    const Bytes header = texture.chunk.head(texture_header_bytes);
    ByteReader reader(header, byte_order(texture.console), "the texture");
    reader.skip(chunk_header_bytes);
    const ByteView formats = reader.bytes(4).subspan(texture.console == Console::dreamcast ? 0 : 2);
    return {formats[0], formats[1], reader.u16(), reader.u16()};
}

TextureHeader console_header(const ConsoleTexture& texture) {
    const image::PvrPicture header = chunk_header(texture);
    const TextureSize size{header.width, header.height};
    if (texture.console == Console::dreamcast) {
        return {"pvr", size, image::format_name(header), image::has_mipmaps(header), image::can_decode(header)};
    }
    const image::GxFormat format = image::gx_format(header.data_format);
    const bool mipmaps = (header.pixel_format & gvr_mipmaps) != 0;
    const bool lacks_palette = image::palette_size(format) > 0 && (header.pixel_format & gvr_own_palette) == 0;
    return {"gvr", size,
            fmt::format("{}{}{}", to_string(format), mipmaps ? " with mipmaps" : "",
                        lacks_palette ? ", palette in another file" : ""),
            mipmaps, !lacks_palette};
}

image::Image decode_gvr(ByteView data, const image::PvrPicture& header) {
    // The Mod Loader hands compressed blocks to the PC's graphics card, which mixes by thirds.
    image::GxPicture picture{
        image::gx_format(header.data_format), header.width, header.height, {}, image::Mixing::thirds};
    ByteReader reader(data, Endian::big, "the texture");
    if (const std::size_t colors = image::palette_size(picture.format); colors > 0) {
        const image::GxPalette format = image::gx_palette(header.pixel_format >> 4U);
        picture.palette = image::decode_gx_palette(reader.bytes(2 * colors), format);
    }
    image::Image image = image::decode_gx(reader.rest(), picture);
    if (picture.format == image::GxFormat::i4 || picture.format == image::GxFormat::i8) {
        for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
            image.rgba[i] = 255; // On a PC these are plain grey.
        }
    }
    return image;
}

/// RGBA8, which loses nothing. A tile has its alphas and reds, and then its greens and blues.
Bytes encode_gvr(const image::Image& image) {
    const image::Tiling tiling = image::tiling_of(image::GxFormat::rgba8);
    Bytes data(static_cast<std::size_t>(tiling.size_of(image.width, image.height)));
    for (std::size_t i = 0; i < image.rgba.size() / 4; ++i) {
        const auto [tile, place] = tiling.place_of(i % image.width, i / image.width, image.width);
        std::uint8_t* to = &data[tile + 2 * place];
        to[0] = image.rgba[4 * i + 3];
        to[1] = image.rgba[4 * i];
        to[32] = image.rgba[4 * i + 1];
        to[33] = image.rgba[4 * i + 2];
    }
    return data;
}

Bytes encode_chunk(const image::Image& image, Console console, bool mipmaps) {
    ByteWriter writer(byte_order(console));
    writer.text(texture_tag(console));
    writer.u32(0);
    Bytes data;
    if (console == Console::dreamcast) {
        const image::PvrPicture picture = image::pvr_format_for(image, mipmaps);
        writer.bytes(Bytes{picture.pixel_format, picture.data_format, 0, 0});
        data = image::encode_pvr(image, picture);
    } else {
        writer.u32(static_cast<std::uint32_t>(image::GxFormat::rgba8));
        data = encode_gvr(image);
    }
    writer.u16(narrow<std::uint16_t>(image.width, "its width"));
    writer.u16(narrow<std::uint16_t>(image.height, "its height"));
    writer.bytes(data);
    writer.align(chunk_alignment);
    writer.set_endian(Endian::little);
    writer.patch(4, static_cast<std::uint32_t>(writer.size() - chunk_header_bytes));
    return writer.finish();
}

} // namespace

File chunk_at(const File& file, std::uint64_t offset) {
    if (offset + chunk_header_bytes > file.size()) {
        fail("at {:#x}: a chunk should start here, but the file is cut short", offset);
    }
    const Bytes header = file.read(offset, chunk_header_bytes);
    ByteReader reader(header, Endian::little);
    const std::string tag = reader.text(4);
    const std::uint64_t size = reader.u32() + std::uint64_t{chunk_header_bytes};
    if (size > file.size() - offset) {
        fail("at {:#x}: the chunk {} needs {} bytes, but only {} are left; the file is cut short or damaged", offset,
             in_quotes(tag), size, file.size() - offset);
    }
    return file.slice(file.path(), offset, size);
}

std::optional<ConsoleTexture> read_console_texture(const File& file) {
    const bool has_index = file.starts_with("GBIX") || file.starts_with("GCIX");
    const std::uint64_t start = has_index ? chunk_at(file, 0).size() : 0;
    for (const Console console : {Console::dreamcast, Console::gamecube}) {
        if (file.slice("", start, file.size() - start).starts_with(texture_tag(console))) {
            ConsoleTexture texture{console, std::nullopt, chunk_at(file, start)};
            if (start >= chunk_header_bytes + 4) {
                const Bytes index = file.read(chunk_header_bytes, 4);
                texture.global_index = ByteReader(index, byte_order(console)).u32();
            }
            return texture;
        }
    }
    return std::nullopt;
}

File write_console_texture(const ConsoleTexture& texture, std::string path) {
    Pieces pieces;
    if (texture.global_index) {
        ByteWriter writer(Endian::little);
        writer.text("GBIX");
        writer.u32(8);
        writer.set_endian(byte_order(texture.console));
        writer.u32(*texture.global_index);
        writer.u32(0);
        pieces.append(writer.finish());
    }
    pieces.append(texture.chunk);
    return pieces.file(std::move(path));
}

TextureHeader read_texture_header(const File& file) {
    if (const std::optional<ConsoleTexture> texture = read_console_texture(file)) {
        return console_header(*texture);
    }
    const bool is_png = file.starts_with("\x89PNG");
    if (!is_png && !file.starts_with("DDS ")) {
        fail("this is no PNG, DDS, PVR or GVR picture; {}",
             file.size() == 0 ? "it is empty" : "it starts with " + to_hex(file.head(4)));
    }
    const Bytes header = file.head(png_size_offset + 8);
    ByteReader reader(header, is_png ? Endian::big : Endian::little, "the picture");
    reader.seek(is_png ? png_size_offset : dds_size_offset);
    const TextureSize size{reader.u32(), reader.u32()};
    return is_png ? TextureHeader{"png", size, "PNG"} : TextureHeader{"dds", {size[1], size[0]}, "DDS"};
}

image::Image decode_texture(const File& file) {
    const TextureHeader header = read_texture_header(file);
    check_limit(std::uint64_t{header.size[0]} * header.size[1], most_texture_pixels, "pixels in a texture");
    if (!header.can_decode) {
        fail("troupe doesn't read its format, which is {}", header.format);
    }
    const std::optional<ConsoleTexture> texture = read_console_texture(file);
    if (!texture) {
        return header.extension == "png" ? image::read_png(file.read()) : image::read_dds(file.read());
    }
    const Bytes chunk = texture->chunk.read();
    const ByteView data = ByteView(chunk).subspan(texture_header_bytes);
    return texture->console == Console::dreamcast ? image::decode_pvr(data, chunk_header(*texture))
                                                  : decode_gvr(data, chunk_header(*texture));
}

void check_pixel_limit(std::span<const Texture> textures, std::uint64_t limit) {
    std::uint64_t pixels = 0;
    for (const Texture& texture : textures) {
        try {
            const TextureSize size = read_texture_header(texture.file).size;
            pixels += std::min(std::uint64_t{size[0]} * size[1], most_texture_pixels);
        } catch (const Error&) {
            continue; // Whoever decodes it reports the damage.
        }
    }
    check_limit(pixels, limit, "pixels in all the textures");
}

ConsoleTexture for_console(const File& file, Console console, bool mipmaps) {
    std::optional<ConsoleTexture> texture = read_console_texture(file);
    if (!texture || texture->console != console) {
        return {console, texture ? texture->global_index : std::nullopt,
                File(file.path(), encode_chunk(decode_texture(file), console, mipmaps))};
    }
    if (console_header(*texture).can_decode) {
        static_cast<void>(decode_texture(file)); // A damaged texture must not get into an archive.
    }
    return std::move(*texture);
}

} // namespace troupe::sonic
