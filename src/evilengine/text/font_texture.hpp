#pragma once

#include "image/image.hpp"

/// The `RWTX` assets that fonts have: 8-bit indexed or 32-bit, on the GameCube or the Xbox, with one level.
namespace troupe::evilengine::texts {

/// Any other kind of texture is an Error.
[[nodiscard]] image::Image read_font_texture(ByteView asset);

/// Rewrites only the pixels that differ, with the nearest colours of the palette. The picture has the texture's size.
void write_font_texture(Bytes& asset, const image::Image& picture);

} // namespace troupe::evilengine::texts
