#pragma once

#include "image/gamecube.hpp"
#include "troupe/evilengine/game.hpp"

namespace troupe::evilengine::renderware {

inline constexpr std::string_view texture_type = "RWTX";

/// The asset that a material's texture name stands for. The name inside a texture means nothing.
[[nodiscard]] AssetId texture_id(std::string_view name);

enum class XboxFormat { bgra, bgrx, indexed, dxt1, dxt3 };

/// The header of an `RWTX` asset. Offsets count from the asset's start, so that its pixels can be repainted in place.
struct Texture {
    Platform platform = Platform::unknown; ///< By its own bytes, since mods mix platforms.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t levels = 0;
    image::GxFormat gamecube_format{};
    image::GxPalette gamecube_palette{};
    XboxFormat xbox_format{};
    std::vector<image::Pixel> palette;
    std::size_t palette_offset = 0; ///< An entry is 2 bytes on the GameCube, and B, G, R, A on the Xbox.
    std::size_t pixels_offset = 0;  ///< The largest level comes first.
    std::size_t pixels_size = 0;    ///< Of all levels.
};

/// A PS2 texture is an Error that says so.
[[nodiscard]] Texture read_texture(ByteView asset);

/// The largest level.
[[nodiscard]] image::Image decode_texture(ByteView asset);

/// As `CMPR` or `DXT3`.
[[nodiscard]] std::string_view format_name(const Texture& texture);

} // namespace troupe::evilengine::renderware
