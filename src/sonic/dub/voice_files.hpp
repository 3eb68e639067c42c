#pragma once

#include "sonic/game/language.hpp"
#include "sonic/mod/dub_data.hpp"

#include <map>

/// Where a mod keeps its voices. A place is a path from the mod's folder.
namespace troupe::sonic {

inline constexpr auto voice_language_names = std::to_array<Named<VoiceLanguage>>({
    {VoiceLanguage::english, "english"},
    {VoiceLanguage::japanese, "japanese"},
});

[[nodiscard]] constexpr Language language_of(VoiceLanguage language) {
    return language == VoiceLanguage::english ? Language::english : Language::japanese;
}

/// One voice of one of the game's two casts.
struct VoiceSlot {
    VoiceLanguage language = VoiceLanguage::english;
    std::uint16_t id = 0;

    auto operator<=>(const VoiceSlot&) const = default; // NOLINT(modernize-use-nullptr): it means the 0 of `< 0`.
};

/// The place of its WAV file.
[[nodiscard]] std::string place_of(VoiceSlot slot);

/// The voice that the Mod Loader plays from this place, whatever its extension. Its number may be past the game's.
[[nodiscard]] std::optional<VoiceSlot> slot_at(std::string_view place);

/// The places of each of the game's own voices. There should be one; if not, a WAV file comes first.
using ModVoices = std::map<VoiceSlot, std::vector<std::string>>;
[[nodiscard]] ModVoices voices_among(std::span<const std::string> places);

using VoiceEntries = std::map<VoiceSlot, DubVoice>;
[[nodiscard]] VoiceEntries read_voice_entries(const File& data);

} // namespace troupe::sonic
