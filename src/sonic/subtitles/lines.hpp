#pragma once

#include "dubbing/letters/typeface.hpp"
#include "dubbing/sheets/sheet.hpp"

#include <map>

namespace troupe::sonic {

namespace letters = dubbing::letters;
namespace sheets = dubbing::sheets;

/// One subtitle's translation.
struct TranslatedLine {
    letters::Symbols letters;
    Place place;
};

/// By the subtitle's position among all of them.
using TranslatedLines = std::map<std::size_t, TranslatedLine>;

/// There is a row for each subtitle, or null.
[[nodiscard]] TranslatedLines lines_of_rows(std::span<const sheets::SheetRow* const> rows, Findings& findings);

/// Without control codes, blank rows, and the spaces that would push a row off the centre.
[[nodiscard]] letters::Symbols tidied_translation(std::string_view typed);

/// Each row opens with the control codes that the same row of the game's entry has. The first one centres the text.
[[nodiscard]] letters::Symbols with_openings_of(std::string_view entry, const letters::Symbols& codes);

} // namespace troupe::sonic
