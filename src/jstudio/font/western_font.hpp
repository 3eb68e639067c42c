#pragma once

#include "dubbing/letters/painter.hpp"
#include "jstudio/archive/package.hpp"

/// `font_foreign.szs`, the one font of all of Pikmin 2's western languages.
namespace troupe::jstudio {

inline constexpr std::string_view western_font_name = "font_foreign.szs";

/// With its letters and widths, but no picture.
[[nodiscard]] dubbing::letters::GameFont stock_western_font();

[[nodiscard]] bool has_font(const Package& package);
[[nodiscard]] dubbing::letters::GameFont read_western_font(const Package& package);

/// Stores the picture, the widths of the cells that were painted, and the map of letters. Then it reads `font` back.
void store_western_font(Package& package, dubbing::letters::GameFont& font, std::span<const std::uint8_t> codes);

} // namespace troupe::jstudio
