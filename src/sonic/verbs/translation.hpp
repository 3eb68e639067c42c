#pragma once

#include "dubbing/sheets/game.hpp"
#include "job/row.hpp"
#include "sonic/game/game.hpp"
#include "sonic/mod/mod_output.hpp"

namespace troupe::sonic::verbs {

namespace option {

inline constexpr Option<Language> subtitles{
    .name = "subtitles",
    .unit = "LANGUAGE",
    .help = "Sonic Adventure's subtitles to start from: english (the default), japanese, french, spanish or german",
    .parse = one_of<language_names>};
inline constexpr Option<Language> slot{.name = "slot",
                                       .unit = "LANGUAGE",
                                       .help = "The text language of Sonic Adventure that a translation replaces",
                                       .parse = one_of<language_names>};

} // namespace option

/// The subtitles of the `sonic.exe` among these files, or else those of a mod. The font is looked for beside them.
[[nodiscard]] std::unique_ptr<dubbing::sheets::TextGame> open_texts(Job& job, std::span<const Input> inputs);

/// For `dub --text`: adds the sheets' translation to the mod, which the caller finishes. The job is told what the
/// player must select, and a fault that would break the game is an Error. Without `--text`, it does nothing. It reads
/// the options `text`, `font`, `wrap`, `subtitles` and `slot`.
void translate_for_dub(Job& job, const Game& game, ModOutput& mod);

/// For scripts and reviews: the translations in the sheets of `--text`, by `subtitle_id`.
[[nodiscard]] std::map<std::string, std::string> translated_subtitles(Job& job, const Game& game);

} // namespace troupe::sonic::verbs
