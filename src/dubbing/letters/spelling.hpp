#pragma once

#include "dubbing/letters/typeface.hpp"

#include <optional>
#include <string>
#include <string_view>

/// What Unicode and the alphabets say of single letters.
namespace troupe::dubbing::letters {

/// A byte that isn't UTF-8 becomes U+FFFD.
[[nodiscard]] Symbols symbols_of(std::string_view text);

/// As UTF-8, without the tags.
[[nodiscard]] std::string text_of(std::u32string_view symbols);

/// For a message: `"ñ", "á"`, with the number of a letter that can't be seen.
[[nodiscard]] std::string listed(std::u32string_view symbols);

[[nodiscard]] char32_t capital(char32_t letter);
[[nodiscard]] char32_t small(char32_t letter);
[[nodiscard]] bool is_letter(char32_t symbol);

/// The Windows-1252 letter of a code, and back.
[[nodiscard]] char32_t western_letter(std::uint8_t code);
[[nodiscard]] std::optional<std::uint8_t> western_code(char32_t letter);

/// The letter followed by its accents, as Unicode takes it apart.
[[nodiscard]] Symbols parts_of(char32_t letter);

/// The ASCII that stands for a curly quote, a long dash, a ligature or a special space. It is empty for a mark that
/// can't be seen, and nothing for any other letter.
[[nodiscard]] std::optional<Symbols> plain_form(char32_t letter);

/// The Latin capital that looks like this Cyrillic or Greek one, or 0.
[[nodiscard]] char32_t latin_twin(char32_t letter);

/// The reverse, in the alphabet of `neighbour`. 0 if there is none.
[[nodiscard]] char32_t twin_beside(char32_t latin, char32_t neighbour);

/// Whether it is Cyrillic or Greek.
[[nodiscard]] bool has_latin_twins(char32_t letter);

} // namespace troupe::dubbing::letters
