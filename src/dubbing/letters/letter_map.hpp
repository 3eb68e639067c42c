#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace troupe::dubbing::letters {

enum class Maker { accents, font_file, artist };

struct PaintedLetter {
    char32_t letter = 0;
    Maker maker = Maker::accents;

    bool operator==(const PaintedLetter&) const = default;
};

/// Which letters a font's repainted cells draw. No game records that, so this is kept in the font's archive.
struct LetterMap {
    std::map<std::uint8_t, PaintedLetter> painted; ///< By code.

    /// What the codes alone don't tell, by how they read: a name whose capital has no code of its own, and a short
    /// Cyrillic or Greek text that is stored wholly in Latin twins, such as `HET` for `НЕТ`.
    std::map<std::string, std::string> spellings;

    bool operator==(const LetterMap&) const = default;
};

/// The name of the file or asset that holds it.
inline constexpr std::string_view letter_map_name = "troupe_letters";

/// The `troupe.letters/1` document.
[[nodiscard]] std::string write_letter_map(const LetterMap& map);
[[nodiscard]] LetterMap read_letter_map(std::string_view text);

} // namespace troupe::dubbing::letters
