#pragma once

#include "jstudio/j3d/material.hpp"

namespace troupe::jstudio::j3d {

/// Runs a material's stages for one pixel, as the graphics chip does. `texels` has each stage's texture colour.
[[nodiscard]] Color shade(const Material& material, const Color& channel, std::span<const Color> texels);

/// Whether any stage reads the alpha of channel 0.
[[nodiscard]] bool reads_channel_alpha(const Material& material);

} // namespace troupe::jstudio::j3d
