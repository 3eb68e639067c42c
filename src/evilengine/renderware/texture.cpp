#include "evilengine/renderware/texture.hpp"

#include "core/fail.hpp"
#include "evilengine/renderware/chunks.hpp"

namespace troupe::evilengine::renderware {
namespace {

constexpr std::size_t texture_names_bytes = 64;

/// How far into the asset a reader of one of its chunks has come.
std::size_t offset_in(ByteView asset, ByteReader in) {
    return static_cast<std::size_t>(in.rest().data() - asset.data());
}

Texture read_gamecube_texture(ByteView asset, ByteReader in) {
    constexpr std::size_t sampler_bytes = 20;
    in.set_endian(Endian::big);
    in.skip(sampler_bytes + texture_names_bytes + sizeof(std::uint32_t));
    Texture texture{.platform = Platform::gamecube, .width = in.u16(), .height = in.u16()};
    in.skip(1);
    texture.levels = in.u8();
    texture.gamecube_format = image::gx_format(in.u8());
    const std::uint8_t palette_format = in.u8();
    in.skip(sizeof(std::uint32_t));
    texture.palette_offset = offset_in(asset, in);
    if (const std::size_t colors = image::palette_size(texture.gamecube_format); colors > 0) {
        texture.gamecube_palette = image::gx_palette(palette_format);
        texture.palette = image::decode_gx_palette(in.bytes(2 * colors), texture.gamecube_palette);
    }
    in.skip(sizeof(std::uint32_t));
    texture.pixels_offset = offset_in(asset, in);
    texture.pixels_size = in.remaining();
    return texture;
}

XboxFormat xbox_format_of(unsigned compression, bool has_palette, bool has_alpha, unsigned depth) {
    constexpr unsigned dxt1 = 0x0C;
    constexpr unsigned dxt3 = 0x0E;
    if (compression == dxt1 || compression == dxt3) {
        return compression == dxt1 ? XboxFormat::dxt1 : XboxFormat::dxt3;
    }
    if (compression != 0 || depth != (has_palette ? 8 : 32)) {
        fail("it is an Xbox texture with compression {} and {} bits a pixel, which troupe can't read", compression,
             depth);
    }
    if (has_palette) {
        return XboxFormat::indexed;
    }
    return has_alpha ? XboxFormat::bgra : XboxFormat::bgrx;
}

Texture read_xbox_texture(ByteView asset, ByteReader in) {
    constexpr std::uint32_t palette_flag = 0x2000;
    constexpr std::uint32_t layout_mask = 0xF00;
    constexpr std::uint32_t layout_with_alpha = 0x500;
    in.skip(sizeof(std::uint32_t) + texture_names_bytes);
    const std::uint32_t flags = in.u32();
    const bool has_alpha = (flags & layout_mask) == layout_with_alpha;
    in.skip(sizeof(std::uint32_t));
    Texture texture{.platform = Platform::xbox, .width = in.u16(), .height = in.u16()};
    const std::uint8_t depth = in.u8();
    texture.levels = in.u8();
    in.skip(1);
    texture.xbox_format = xbox_format_of(in.u8(), (flags & palette_flag) != 0, has_alpha, depth);
    in.skip(sizeof(std::uint32_t));
    texture.palette_offset = offset_in(asset, in);
    texture.palette.resize((flags & palette_flag) != 0 ? 256 : 0);
    for (image::Pixel& color : texture.palette) {
        const ByteView bgra = in.bytes(4);
        color = {bgra[2], bgra[1], bgra[0], has_alpha ? bgra[3] : std::uint8_t{255}};
    }
    texture.pixels_offset = offset_in(asset, in);
    texture.pixels_size = in.remaining();
    return texture;
}

image::Image decode_swizzled(const Texture& texture, ByteView pixels) {
    const bool indexed = texture.xbox_format == XboxFormat::indexed;
    image::Image picture =
        image::picture_to_fill(texture.width, texture.height, {1, 1, indexed ? 1U : 4U}, pixels.size());
    if ((texture.width & (texture.width - 1)) != 0 || (texture.height & (texture.height - 1)) != 0) {
        fail("it has {} × {} pixels, but the Xbox needs powers of two", texture.width, texture.height);
    }
    const std::size_t side = std::min(texture.width, texture.height);
    std::vector<std::size_t> columns(texture.width);
    for (std::uint32_t x = 0; x < texture.width; ++x) {
        columns[x] = image::interleaved_place(x, 0, side);
    }
    auto to = picture.rgba.begin();
    for (std::uint32_t y = 0; y < texture.height; ++y) {
        const std::size_t row = image::interleaved_place(0, y, side);
        for (const std::size_t column : columns) {
            const std::uint8_t* from = &pixels[(row | column) * (indexed ? 1 : 4)];
            const image::Pixel color =
                indexed ? texture.palette[*from]
                        : image::Pixel{from[2], from[1], from[0],
                                       texture.xbox_format == XboxFormat::bgra ? from[3] : std::uint8_t{255}};
            to = std::copy(color.begin(), color.end(), to);
        }
    }
    return picture;
}

} // namespace

AssetId texture_id(std::string_view name) {
    return asset_id(std::string(name) + ".RW3");
}

Texture read_texture(ByteView asset) {
    using namespace std::string_view_literals;
    ByteReader whole(asset, Endian::little, "the texture");
    ByteReader dictionary = take_chunk(whole, Chunk::texture_dictionary, "the texture");
    ByteReader native = take_chunk(dictionary, Chunk::native_texture, "the texture");
    ByteReader in = take_chunk(native, Chunk::fields, "the texture's header");
    const std::string platform = in.text(4);
    if (platform == "\0\0\0\6"sv) {
        return read_gamecube_texture(asset, in);
    }
    if (platform == "\5\0\0\0"sv) {
        return read_xbox_texture(asset, in);
    }
    fail("it is a texture for {}, and troupe reads only those for the GameCube and the Xbox",
         platform == "PS2\0"sv ? "the PS2" : "another platform");
}

image::Image decode_texture(ByteView asset) {
    const Texture texture = read_texture(asset);
    const ByteView pixels = asset.subspan(texture.pixels_offset, texture.pixels_size);
    if (texture.platform == Platform::gamecube) {
        // Thirds give the same picture as the Xbox's copy of a texture, and as the modders' other tools.
        return image::decode_gx(
            pixels, {texture.gamecube_format, texture.width, texture.height, texture.palette, image::Mixing::thirds});
    }
    if (texture.xbox_format == XboxFormat::dxt1 || texture.xbox_format == XboxFormat::dxt3) {
        return image::decode_dxt(pixels, texture.width, texture.height,
                                 texture.xbox_format == XboxFormat::dxt1 ? image::Dxt::dxt1 : image::Dxt::dxt3);
    }
    return decode_swizzled(texture, pixels);
}

std::string_view format_name(const Texture& texture) {
    constexpr auto xbox_names = std::to_array<std::string_view>({"BGRA8", "BGRX8", "P8", "DXT1", "DXT3"});
    return texture.platform == Platform::gamecube ? to_string(texture.gamecube_format)
                                                  : xbox_names.at(static_cast<std::size_t>(texture.xbox_format));
}

} // namespace troupe::evilengine::renderware
