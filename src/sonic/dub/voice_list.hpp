#pragma once

#include "troupe/sonic/face.hpp"

/// What is known of the game's voices without the game: who speaks each, and in which scenes.
namespace troupe::sonic {

inline constexpr std::uint16_t voice_count = 2049;

/// The game keeps a voice's length in a signed 16-bit number. It is only the least wait, and cuts nothing off.
inline constexpr std::uint32_t longest_voice_milliseconds = 32767;

struct Speaker {
    char code;              ///< Its letter in the table of voices.
    std::string_view name;  ///< As `--character` has it, if it is one of those.
    std::string_view title; ///< Empty if nobody knows who speaks.
    std::optional<Character> character{};
    bool is_effect = false;
};

struct VoiceFacts {
    const Speaker* speaker = nullptr;
    std::vector<std::uint16_t> events; ///< The cutscenes that play it.

    /// The entries of one event's subtitle table that show with it. They were paired by their order in the script.
    std::uint16_t subtitle_event = 0;
    std::vector<std::size_t> subtitle_indices;
};

struct VoicedEvent {
    std::uint16_t event = 0;
    std::vector<std::uint16_t> voices; ///< In the order of their subtitles, and otherwise of their numbers.
};

/// `id` must be below `voice_count`.
[[nodiscard]] const VoiceFacts& voice_facts(std::size_t id);

/// Every cutscene that has a voice, by its number.
[[nodiscard]] std::span<const VoicedEvent> voiced_events();

/// `0400`, as the game names the voice's file.
[[nodiscard]] std::string voice_name(std::size_t id);

} // namespace troupe::sonic
