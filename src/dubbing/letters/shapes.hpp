#pragma once

#include "dubbing/letters/ink.hpp"

#include <functional>
#include <optional>

/// New letters in the size and weight of a game's own.
namespace troupe::dubbing::letters {

/// What a typeface's capitals look like, in the pixels of one cell.
struct Style {
    Area cell;      ///< Only its size counts.
    Frame capitals; ///< Around an H.
    float stem = 0; ///< The width of an upright stroke.
    float margin = 1;
};

/// From the shape of an H, or of another sign that is as tall and has two upright strokes.
[[nodiscard]] Style style_of(const Ink& model);

/// The shape of one of the game's own letters, if it has that.
using OwnLetters = std::function<std::optional<Ink>(char32_t letter)>;

/// Makes a letter from the game's own: with accents, turned as ¿ is, or raised as ª is. Nothing if it can't.
[[nodiscard]] std::optional<Ink> build_letter(char32_t letter, const OwnLetters& own, const Style& style);

} // namespace troupe::dubbing::letters
