#pragma once

#include "dubbing/letters/alphabet.hpp"
#include "dubbing/letters/font_file.hpp"

#include <bitset>
#include <set>

namespace troupe::dubbing::letters {

/// A typeface, with the record of what was repainted in it.
struct GameFont {
    Typeface typeface;
    LetterMap map;
};

/// Draws letters for a font: its own, those that can be built from them, and then those of a font file.
class LetterSource {
public:
    /// It borrows both. `file` may be null.
    LetterSource(const GameFont& model, const FontFile* file);

    struct Shape {
        Ink ink;
        Maker maker;
    };

    [[nodiscard]] std::optional<Shape> draw(char32_t letter) const;

private:
    [[nodiscard]] std::optional<Ink> own_letter(char32_t letter) const;

    const GameFont& model_;
    const FontFile* file_;
    Alphabet alphabet_;
    Style style_;
};

/// What a Painter did.
struct Painting {
    std::vector<std::uint8_t> codes; ///< Of the cells that it painted.
    Symbols displaced;               ///< The letters that were given up reluctantly.
    std::size_t needed = 0;          ///< The cells that the new letters need.
    std::size_t lacking = 0;         ///< How many of those there aren't. If any, nothing was painted.
};

/// Gathers what all of a game's texts need, and then paints the missing letters into the other cells.
class Painter {
public:
    /// It changes `font`, and must not outlive it.
    explicit Painter(GameFont& font) : font_(font), alphabet_(font.typeface, font.map) {}

    /// For a text that stays as it is stored.
    void keep(const Symbols& codes);

    /// For a text that will be encoded afresh.
    void need(const Symbols& text, const Symbols& original);

    /// Letters that an earlier run took from a font file are painted again, since that may be another file now.
    Painting paint(const LetterSource& source);

private:
    [[nodiscard]] std::vector<const Cell*> free_cells() const;

    GameFont& font_;
    Alphabet alphabet_;
    std::bitset<256> used_;
    std::set<char32_t> missing_;
};

/// Takes a picture that an artist changed, and returns the codes of the cells that differ. Another size is an Error.
std::vector<std::uint8_t> take_picture(GameFont& font, const image::Image& picture);

} // namespace troupe::dubbing::letters
