#include "sonic/dub/voice_files.hpp"

#include "core/paths.hpp"
#include "sonic/dub/voice_list.hpp"

#include <algorithm>

namespace troupe::sonic {
namespace {

constexpr auto mod_voice_folders = std::to_array<Named<VoiceLanguage>>({
    {VoiceLanguage::english, "system/sounddata/voice_us/wma"},
    {VoiceLanguage::japanese, "system/sounddata/voice_jp/wma"},
});

} // namespace

std::string place_of(VoiceSlot slot) {
    return join_path(name_of(mod_voice_folders, slot.language), voice_name(slot.id) + ".wav");
}

std::optional<VoiceSlot> slot_at(std::string_view place) {
    // Audio editors leave such files beside a sound.
    constexpr auto side_files = std::to_array<std::string_view>({"asd", "bak", "pk", "pkf", "sfk", "txt"});
    const auto* folder = find_named(mod_voice_folders, folder_of(place));
    const std::string stem = stem_of(place);
    if (folder == nullptr || stem.size() != 4 || !std::all_of(stem.begin(), stem.end(), is_digit) ||
        std::count(side_files.begin(), side_files.end(), extension_of(place)) > 0) {
        return std::nullopt;
    }
    return VoiceSlot{folder->value, static_cast<std::uint16_t>(std::stoi(stem))};
}

ModVoices voices_among(std::span<const std::string> places) {
    ModVoices voices;
    for (const std::string& place : places) {
        if (const std::optional<VoiceSlot> slot = slot_at(place); slot && slot->id < voice_count) {
            std::vector<std::string>& own = voices[*slot];
            own.insert(extension_of(place) == "wav" ? own.begin() : own.end(), place);
        }
    }
    return voices;
}

VoiceEntries read_voice_entries(const File& data) {
    VoiceEntries entries;
    DubData dub = within(data.path(), [&] { return read_dub_data(data); });
    for (DubVoice& voice : dub.voices) {
        const VoiceSlot slot{voice.language, voice.id};
        entries.emplace(slot, std::move(voice));
    }
    return entries;
}

} // namespace troupe::sonic
