#pragma once

#include "dubbing/letters/ink.hpp"
#include "troupe/core/file.hpp"

#include <array>

/// The letters in the bytes of `FONTDATA1.BIN`. A font without bytes has only blank ones.
namespace troupe::sonic {

namespace letters = dubbing::letters;

inline constexpr std::size_t glyph_count = 256;
inline constexpr int glyph_size = 24;

/// Rows of pixels, with the leftmost in bit 23.
using Glyph = std::array<std::uint32_t, glyph_size>;

/// A file of another size than the game's is an Error.
[[nodiscard]] Bytes read_font_file(const std::optional<File>& file);

[[nodiscard]] Glyph glyph_in(ByteView font, std::size_t code);
void set_glyph(Bytes& font, std::size_t code, const Glyph& glyph);

/// The columns that have ink. Its width is 0 if there is none.
[[nodiscard]] letters::Area columns_of(const Glyph& glyph);

/// Moved sideways, but no farther than its ink has room.
[[nodiscard]] Glyph starting_at(Glyph glyph, int column);

/// White letters on a clear ground, 16 to a row.
[[nodiscard]] image::Image picture_of_font(ByteView font, bool is_centred);
[[nodiscard]] letters::Area area_of_glyph(std::size_t code);

[[nodiscard]] Glyph glyph_of_ink(const letters::Ink& ink);

} // namespace troupe::sonic
