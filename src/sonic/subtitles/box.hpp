#pragma once

#include "dubbing/letters/pages.hpp"

namespace troupe::sonic {

namespace letters = dubbing::letters;

inline constexpr std::size_t subtitle_rows = 2;
inline constexpr float subtitle_box_width = 500;

/// The rows of a text, without the line breaks.
[[nodiscard]] std::vector<std::u32string_view> rows_in(std::u32string_view text);

/// Sets a text in the subtitles' box. The text is the font's codes, apart from those of code page 932's two-byte
/// characters, which stand as themselves. It borrows the typeface.
struct SubtitleBox {
    const letters::Typeface& typeface;
    bool has_two_byte_letters = false;

    /// Of the widest row, in pixels.
    [[nodiscard]] float width_of(std::u32string_view codes) const;

    /// The text as one row, or else broken at the space that makes the two rows most even. One that fits stays.
    [[nodiscard]] letters::Symbols wrapped(const letters::Symbols& codes, float room) const;

    /// `words` are what the codes show.
    [[nodiscard]] letters::Pages pages(const letters::Symbols& codes, std::string_view words) const;
};

} // namespace troupe::sonic
