#include "jstudio/j3d/texture.hpp"

#include "core/fail.hpp"

namespace troupe::jstudio::j3d {

Texture read_texture(ByteReader in) {
    constexpr std::size_t levels_at = 0x18;
    constexpr std::size_t data_offset_at = 0x1C;
    constexpr std::array wraps{scene::Wrap::clamp, scene::Wrap::repeat, scene::Wrap::mirror, scene::Wrap::repeat};
    const std::uint64_t start = in.position();

    Texture texture;
    image::GxPicture& picture = texture.picture;
    picture.format = image::gx_format(in.u8());
    in.skip(1);
    picture.width = in.u16();
    picture.height = in.u16();
    if (picture.width == 0 || picture.height == 0) {
        in.fail("the picture has no pixels");
    }
    check_limit(std::uint64_t{picture.width} * picture.height, most_texture_pixels, "pixels");
    for (scene::Wrap& wrap : texture.wrap) {
        wrap = wraps[in.u8() % wraps.size()];
    }
    in.skip(1);
    const unsigned palette_format = in.u8();
    const std::size_t colors = std::min<std::size_t>(in.u16(), image::palette_size(picture.format));
    const std::uint32_t palette_offset = in.u32();
    if (colors > 0) {
        picture.palette = image::decode_gx_palette(in.slice(start + palette_offset, 2 * colors, "the palette").rest(),
                                                   image::gx_palette(palette_format));
    }
    in.seek(start + levels_at);
    texture.levels = std::max<unsigned>(in.u8(), 1);
    in.seek(start + data_offset_at);
    const std::uint32_t offset = in.u32();
    const std::uint64_t size = image::tiling_of(picture.format).size_of(picture.width, picture.height);
    texture.data = to_bytes(in.slice(start + (offset != 0 ? offset : texture_header_size), size, "the picture").rest());
    return texture;
}

image::Image image_of(const Texture& texture) {
    image::Image decoded = image::decode_gx(texture.data, texture.picture);
    decoded.name = texture.name;
    return decoded;
}

} // namespace troupe::jstudio::j3d
