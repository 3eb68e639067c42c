#pragma once

#include "dubbing/sheets/sheet.hpp"

namespace troupe::dubbing::sheets {

/// Fills a sheet with a row for each of the `listed` texts, but only one for the copies that share an ID and a wording.
/// What people wrote in its earlier rows is kept, even where the game no longer has their text.
void list_texts(Sheet& sheet, std::span<const GameText> texts, const std::vector<bool>& listed);

/// Gives each row that has no translation the wording of the same text in a translated copy of the game, if that
/// differs.
void fill_translations(Sheet& sheet, std::span<const GameText> translated);

} // namespace troupe::dubbing::sheets
