#pragma once

#include "dubbing/script/script.hpp"
#include "job/job.hpp"

namespace troupe::dubbing {

/// In a character's folder, this one holds the game's own lines.
inline constexpr std::string_view originals_folder = "original";

/// `convert --to script`: a folder for each character, with a spreadsheet, a page to print, and the old lines.
/// `--select` picks characters and levels. Without `-o`, the lines are only listed.
void write_handouts(Job& job, const Script& script, const LineAudio& old_audio);

} // namespace troupe::dubbing
