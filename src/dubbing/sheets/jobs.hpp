#pragma once

#include "dubbing/sheets/game.hpp"
#include "dubbing/sheets/options.hpp"

/// The jobs that are the same for every game.
namespace troupe::dubbing::sheets {

/// The sheets that `--text` names. Without one, a dub's `--font` is refused.
[[nodiscard]] std::vector<File> sheets_of_option(const Job& job);

/// Writes a sheet to `-o`. `translated` may be null.
void export_texts(Job& job, const TextGame& game, const TextGame* translated);

/// Translates the game with the job's options, and reports how much is translated. The caller adds the findings.
[[nodiscard]] Findings apply_sheets(Job& job, TextGame& game, std::span<const File> files, bool may_paint);

/// The texts that `--select` names, as a picture or as JSON.
void write_pages(Job& job, const TextGame& game);

void export_font(Job& job, TextGame& game);
void import_font(Job& job, TextGame& game, const File& picture);

} // namespace troupe::dubbing::sheets
