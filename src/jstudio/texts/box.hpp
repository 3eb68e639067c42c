#pragma once

#include "dubbing/letters/alphabet.hpp"
#include "dubbing/letters/pages.hpp"
#include "jstudio/texts/message.hpp"

/// The box in which Pikmin 2's cutscenes show their messages. It breaks no line and turns no page by itself.
namespace troupe::jstudio::texts {

inline constexpr float box_width = 500;
inline constexpr std::size_t box_rows = 3;

/// A font's widths, and the spacing with which a message starts.
struct Measure {
    const letters::Typeface& typeface;
    int spacing = 0;
};

struct BoxLine {
    std::size_t first = 0; ///< Among the symbols.
    std::size_t end = 0;
    std::size_t page = 0; ///< These two count from 0.
    std::size_t row = 0;
    float width = 0; ///< To the end of the last thing that is seen.
};

[[nodiscard]] std::vector<BoxLine> lines_of(const Marked& codes, const Measure& measure);

/// Breaks again each page that has a line wider than `width`, or more than `rows` lines. A full page gets a `{page}`.
[[nodiscard]] Marked wrapped(Marked codes, const Measure& measure, float width, std::size_t rows);

/// What would look wrong in the box. The findings have no place.
[[nodiscard]] Findings check_box(const Marked& codes, const Measure& measure);

/// What would halt the game, in any box.
[[nodiscard]] Findings check_halts(const Marked& text);

/// It borrows the typeface. A text that `is_boxed` has pages, and any other is one long screen.
[[nodiscard]] letters::Pages pages_of(const Marked& codes, const Measure& measure, const letters::Alphabet& alphabet,
                                      bool is_boxed);

} // namespace troupe::jstudio::texts
