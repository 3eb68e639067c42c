#pragma once

#include "dubbing/script/script.hpp"
#include "sonic/dub/voice_files.hpp"
#include "sonic/game/game.hpp"

namespace troupe::sonic {

inline constexpr std::string_view policy_column = "policy";
inline constexpr std::string_view mood_column = "mood";

struct ScriptSources {
    const Game* game = nullptr; ///< Without it, the lines have no words and no lengths.
    VoiceLanguage voices = VoiceLanguage::english;
    Language words = Language::english;
    std::map<std::string, std::string> translations; ///< By `subtitle_id`.
};

/// All the voices: those of each cutscene, and then the rest. A line's ID is its voice's number.
[[nodiscard]] dubbing::Script script_of(const ScriptSources& sources);

/// The voice that a word of a take's name stands for: `0400` or `400`. A shorter number is taken for that of a retake.
[[nodiscard]] std::optional<dubbing::LineId> voice_in_title(std::string_view word);

/// The voice with this number. A spreadsheet turns `0002` into `2`, so any number of digits will do.
[[nodiscard]] std::optional<dubbing::LineId> voice_numbered(std::string_view number);

/// Why a title names no voice.
[[nodiscard]] std::string no_such_voice(const std::string& title);

} // namespace troupe::sonic
