#include "evilengine/text/font_texture.hpp"

#include "core/fail.hpp"
#include "evilengine/renderware/texture.hpp"

#include <algorithm>

namespace troupe::evilengine::texts {
namespace {

using renderware::Texture;

bool is_indexed(const Texture& texture) {
    return texture.platform == Platform::xbox ? texture.xbox_format == renderware::XboxFormat::indexed
                                              : texture.gamecube_format == image::GxFormat::c8;
}

/// The engine takes any alpha but 0 for ink, so clear must stay clear.
std::uint8_t nearest_colour(std::span<const image::Pixel> palette, const image::Pixel& wanted) {
    const auto distance = [&](const image::Pixel& colour) {
        int sum =
            (wanted[3] == 0 && colour[3] != 0 ? 1 << 20 : 0) + 6 * (colour[3] - wanted[3]) * (colour[3] - wanted[3]);
        for (std::size_t i = 0; i < 3; ++i) {
            sum += (colour.at(i) - wanted.at(i)) * (colour.at(i) - wanted.at(i));
        }
        return sum;
    };
    const auto nearest =
        std::min_element(palette.begin(), palette.end(),
                         [&](const image::Pixel& a, const image::Pixel& b) { return distance(a) < distance(b); });
    return static_cast<std::uint8_t>(nearest - palette.begin());
}

void write_pixel(std::span<std::uint8_t> pixels, const Texture& texture, std::uint32_t x, std::uint32_t y,
                 const image::Pixel& colour) {
    const auto [red, green, blue, alpha] = colour;
    if (texture.platform == Platform::xbox) {
        const std::size_t at = image::interleaved_place(x, y, std::min(texture.width, texture.height));
        if (is_indexed(texture)) {
            pixels[at] = nearest_colour(texture.palette, colour);
        } else {
            std::copy_n(image::Pixel{blue, green, red, alpha}.begin(), 4, &pixels[4 * at]);
        }
        return;
    }
    const auto [tile, within_tile] = image::tiling_of(texture.gamecube_format).place_of(x, y, texture.width);
    if (is_indexed(texture)) {
        pixels[tile + within_tile] = nearest_colour(texture.palette, colour);
        return;
    }
    const std::span<std::uint8_t> bytes = pixels.subspan(tile + 2 * within_tile);
    bytes[0] = alpha;
    bytes[1] = red;
    bytes[32] = green;
    bytes[33] = blue;
}

} // namespace

image::Image read_font_texture(ByteView asset) {
    constexpr std::uint32_t largest = 1024;
    const Texture texture = renderware::read_texture(asset);
    const bool is_direct = texture.platform == Platform::xbox ? texture.xbox_format == renderware::XboxFormat::bgra
                                                              : texture.gamecube_format == image::GxFormat::rgba8;
    if ((!is_direct && !is_indexed(texture)) || texture.levels > 1) {
        fail("the font's texture is {}{}, but troupe can paint only in the formats that the game's own fonts have",
             renderware::format_name(texture), texture.levels > 1 ? " with mipmaps" : "");
    }
    check_limit(std::max(texture.width, texture.height), largest, "pixels along a font's side");
    return renderware::decode_texture(asset);
}

void write_font_texture(Bytes& asset, const image::Image& picture) {
    const image::Image old = read_font_texture(asset);
    const Texture texture = renderware::read_texture(asset);
    for (std::uint32_t i = 0; i < old.width * old.height; ++i) {
        image::Pixel colour{};
        std::copy_n(&picture.rgba[std::size_t{4} * i], colour.size(), colour.begin());
        if (!std::equal(colour.begin(), colour.end(), &old.rgba[std::size_t{4} * i])) {
            write_pixel(std::span(asset).subspan(texture.pixels_offset), texture, i % old.width, i / old.width, colour);
        }
    }
}

} // namespace troupe::evilengine::texts
