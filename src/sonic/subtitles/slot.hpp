#pragma once

#include "sonic/subtitles/lines.hpp"
#include "sonic/subtitles/modded.hpp"

/// The game can't get a sixth language, so a translation takes the place of one: its slot.
namespace troupe::sonic {

struct TranslationLanguages {
    Language source = Language::english;
    std::optional<Language> slot{}; ///< Unless it is given, the translation's letters and the mod decide.
};

/// Where a mod has its translation: the language in which it differs most from the game.
[[nodiscard]] Language slot_of_mod(const ModdedSubtitles& subtitles, TranslationLanguages languages);

struct SlotChoice {
    Language slot;
    Language earlier; ///< Where an earlier run put this translation. If none did, it is the same.
};

[[nodiscard]] SlotChoice choose_slot(const ModdedSubtitles& subtitles, const TranslatedLines& lines,
                                     TranslationLanguages languages);

} // namespace troupe::sonic
