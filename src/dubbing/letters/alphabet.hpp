#pragma once

#include "dubbing/letters/letter_map.hpp"
#include "dubbing/letters/typeface.hpp"

#include <array>
#include <optional>
#include <span>

namespace troupe::dubbing::letters {

/// A text as a game's codes, with the letters that the font doesn't draw, each once.
struct Encoded {
    Symbols codes;
    Symbols undrawn;  ///< They are stored under their Windows-1252 codes all the same.
    Symbols unstored; ///< They have no code, and are left out.
};

/// Between letters and a font's codes. Tags and control codes pass through.
class Alphabet {
public:
    Alphabet(const Typeface& typeface, LetterMap map);

    [[nodiscard]] const LetterMap& map() const { return map_; }

    /// The code that draws a letter, or that draws its capital in a font of capitals.
    [[nodiscard]] std::optional<std::uint8_t> code_of(char32_t letter) const;

    /// `original` is the game's own text. A sign that it has may stay, whatever the font draws for it.
    [[nodiscard]] Encoded encode(const Symbols& text, const Symbols& original) const;

    /// A repainted cell has one code for both cases, so there the case is a guess from the letters around it.
    [[nodiscard]] Symbols decode(const Symbols& codes) const;

    /// Adds to the map the spellings that this text needs to read back rightly. Returns whether there were any.
    bool remember(const Symbols& text, const Symbols& codes);

private:
    void encode_letter(char32_t letter, const Symbols& original, Encoded& out) const;
    void restore_word(std::span<char32_t> word, std::u32string_view codes, char32_t neighbour, bool opens) const;

    LetterMap map_;
    bool capitals_only_;
    std::map<char32_t, std::uint8_t> codes_;
    std::array<char32_t, 256> letters_{};
    std::array<bool, 256> is_painted_{};
    std::array<bool, 256> is_own_code_{}; ///< The letter of this number has the code of this number, as most do.
};

} // namespace troupe::dubbing::letters
