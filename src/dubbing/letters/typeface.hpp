#pragma once

#include "image/image.hpp"

#include <algorithm>
#include <vector>

/// A game's 8-bit font, and the letters that a translation adds to it.
namespace troupe::dubbing::letters {

/// A rectangle of pixels.
struct Area {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// How readily a cell is given to a new letter, if no text needs it.
enum class Spare { first, second, reluctantly, never };

struct Cell {
    std::uint8_t code = 0;
    std::uint8_t lower_code = 0; ///< In a font of capitals, the second code that draws it. Otherwise 0.
    char32_t letter = 0;         ///< What it draws in the stock font. 0 if it is blank.
    Area area;
    int left = 0;    ///< The columns of the cell that lie left of the pen.
    int advance = 0; ///< In pixels.
    Spare spare = Spare::never;
    char32_t meant_for = 0; ///< The letter that has its code in the texts' code page, where that isn't Windows-1252.
};

struct Typeface {
    image::Image picture; ///< Empty if only the widths are known.
    std::vector<Cell> cells;
    bool capitals_only = false;
    int outline = 0; ///< The pixels of black around each letter.

    [[nodiscard]] bool has_picture() const { return !picture.rgba.empty(); }

    /// Null if the code draws nothing.
    [[nodiscard]] const Cell* cell_of(char32_t code) const {
        const auto found = std::find_if(cells.begin(), cells.end(), [&](const Cell& cell) {
            return code != 0 && (cell.code == code || cell.lower_code == code);
        });
        return found != cells.end() ? &*found : nullptr;
    }
};

/// A text as letters or as a game's codes. Each tag stands in it as one value past Unicode's end, from `tag_mark`.
using Symbols = std::u32string;

inline constexpr char32_t first_tag_mark = 0x110000;

[[nodiscard]] constexpr char32_t tag_mark(std::size_t index) {
    return first_tag_mark + static_cast<char32_t>(index);
}

[[nodiscard]] constexpr bool is_tag_mark(char32_t symbol) {
    return symbol >= first_tag_mark;
}

} // namespace troupe::dubbing::letters
