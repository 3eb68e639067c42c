#pragma once

#include "core/json/json.hpp"
#include "dubbing/letters/ink.hpp"

#include <array>

/// A text as its box shows it. All sizes are in the pixels of a 640 × 480 screen, from the corner of the box's inside.
namespace troupe::dubbing::letters {

using Colour = std::array<std::uint8_t, 3>;

/// One letter, or else a picture such as a button's.
struct Mark {
    const Typeface* typeface = nullptr; ///< Null for a picture.
    const Cell* cell = nullptr;
    Frame frame; ///< Of the whole cell.
    Colour colour{};
};

struct PageLine {
    std::string words;
    float width = 0;
    std::vector<Mark> marks;
};

/// It borrows the typefaces.
struct Pages {
    std::string box; ///< What the box is called, and whether that is a guess.
    float width = 0;
    float height = 0;
    Colour paper{};
    std::vector<std::vector<PageLine>> screens;
};

/// The screens one below another, in parts of equal height. What overflows the box is seen around it.
[[nodiscard]] image::Image draw_pages(const Pages& pages);

[[nodiscard]] Json pages_json(const Pages& pages);

} // namespace troupe::dubbing::letters
