#pragma once

#include "audio/dsp_adpcm.hpp"
#include "core/bytes/byte_reader.hpp"
#include "troupe/evilengine/sound.hpp"

#include <map>

/// The four layouts of the `SNDI` asset, behind one interface.
namespace troupe::evilengine {

inline constexpr std::string_view sound_table_type = "SNDI";

/// One channel's predictors, gain, first header byte and history, and the last three again for the loop.
inline constexpr std::size_t dsp_channel_bytes = 46;

[[nodiscard]] inline bool is_sound(const Asset& asset) {
    return asset.type == "SND " || asset.type == "SNDS";
}

/// A `SNDI` asset, with the archive around it.
struct SoundTable {
    const Archive& archive;
    const Asset& asset;
    Bytes bytes = asset.data.read();
    std::map<AssetId, const Asset*> sound_assets;

    SoundTable(const Archive& whole, const Asset& table);

    /// The data of the sound asset with this ID, if there is one.
    [[nodiscard]] std::optional<File> data_of(AssetId id) const;
};

/// New sounds, by ID.
using NewSounds = std::map<AssetId, const Sound*>;

/// A sound in a table whose entries have a fixed size.
struct SoundEntry {
    std::size_t offset = 0; ///< Of the fields that change with the audio.
    Sound sound;
};

struct SoundLayout {
    std::vector<Sound> (*read)(const SoundTable& table);

    /// The table's bytes, with the entries of these sounds updated and all else kept.
    Bytes (*update)(const SoundTable& table, const NewSounds& sounds);

    /// The faults that only this layout can have. May be null.
    Findings (*check)(const SoundTable& table) = nullptr;

    bool holds_audio = false; ///< The audio lies in the table, and the sounds' own assets are empty.

    /// The entries that may describe a cutscene's track. Null where nobody knows.
    std::vector<SoundEntry> (*read_tracks)(const SoundTable& table) = nullptr;
};

extern const SoundLayout gamecube_sounds;
extern const SoundLayout fsb_sounds;
extern const SoundLayout xbox_sounds;
extern const SoundLayout ps2_sounds;

/// Throws an Error if the archive's platform is unknown.
[[nodiscard]] const SoundLayout& sound_layout_of(const Archive& archive);

/// The bytes that the sound's frames take in its codec.
[[nodiscard]] std::uint64_t coded_bytes(const Sound& sound);

[[nodiscard]] audio::DspState dsp_state_of(const Sound& sound, std::size_t channel);

/// Reads `claimed` entries that are a DSP header and an ID, from a reader over the whole table.
[[nodiscard]] std::vector<SoundEntry> read_dsp_entries(ByteReader& in, std::uint64_t claimed, const SoundTable& table);

[[nodiscard]] std::vector<Sound> sounds_of(std::vector<SoundEntry> entries);

/// The table's bytes, with `write_fields` of each new sound laid over its entry.
[[nodiscard]] Bytes update_entries(const SoundTable& table, const std::vector<SoundEntry>& entries,
                                   const NewSounds& sounds, Bytes (*write_fields)(const Sound&));

} // namespace troupe::evilengine
