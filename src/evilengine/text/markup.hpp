#pragma once

#include "dubbing/letters/typeface.hpp"
#include "troupe/evilengine/game.hpp"

#include <string>

/// Translating Heavy Iron's on-screen text.
namespace troupe::evilengine::texts {

namespace letters = dubbing::letters;
using letters::Symbols;

/// `{name}`, or `{name` with one of `:=+*;` and a value.
struct Tag {
    std::string written; ///< With its braces, as UTF-8.
    std::string name;    ///< In small letters, and in its short form: `pb` for `page_break`.
    char operation = 0;
    std::string value;

    /// The value up to its first option.
    [[nodiscard]] std::string_view argument() const;

    /// The `TEXT` asset that it inserts, or 0.
    [[nodiscard]] AssetId inserted() const;
};

/// A text with its tags taken out.
struct Markup {
    Symbols symbols;
    std::vector<Tag> tags;
};

/// From the Movie game on, a code above 0x7F takes two bytes.
[[nodiscard]] constexpr bool has_two_byte_codes(Game game) {
    return game != Game::scooby && game != Game::bfbb;
}

/// Between an asset's bytes and the font's codes.
[[nodiscard]] Markup from_stored(std::string_view bytes, Game game);
[[nodiscard]] std::string to_stored(const Markup& codes, Game game);

/// Between a sheet's text and its letters. A control code is written as `{x0D}`.
[[nodiscard]] Markup from_written(std::string_view text);
[[nodiscard]] std::string to_written(const Markup& markup);

} // namespace troupe::evilengine::texts
