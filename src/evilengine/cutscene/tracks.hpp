#pragma once

#include "evilengine/cutscene/layout.hpp"
#include "troupe/evilengine/sound.hpp"

/// The sound of cutscenes. It is replaced in place, so no size or offset changes.
namespace troupe::evilengine {

inline constexpr std::string_view cutscene_evidence =
    "Cutscene speech rests on the engine's source alone: troupe has met no real cutscene, so try it in the game.";

/// A finished mix, which plays with its cutscene.
struct Track {
    AssetId cutscene = 0;
    std::string name; ///< The cutscene's, with the language and side where those tell its tracks apart.
    TrackLayout layout;
    Sound sound;      ///< Its data is the slices, joined, and its length is all that they hold.
    double limit = 0; ///< The seconds of it that play before the scene ends.

    AssetId table = 0;      ///< The `SNDI` asset that has its entry.
    std::size_t entry = 0;  ///< The entry's offset there.
    bool is_shared = false; ///< Another cutscene may use the same entry.
};

struct Cutscene {
    AssetId id = 0;
    std::string name;
    double seconds = 0;
    std::vector<Track> tracks;
    std::string doubt; ///< Why troupe leaves it alone. It then has no tracks.
};

[[nodiscard]] std::vector<Cutscene> read_cutscenes(const Archive& archive);

/// The track that has the same place and format in another copy of the archive, or null.
[[nodiscard]] const Track* find_track(std::span<const Cutscene> cutscenes, const Track& like);

/// The track with other audio, which must have its rate and channels. That is cut or padded to the track's length.
[[nodiscard]] Track encode_track(Track track, audio::Pcm pcm);

/// Stores what `encode_track` made, and keeps the archive's layout. Returns whether anything changed.
bool replace_tracks(Archive& archive, std::span<const Track> tracks);

[[nodiscard]] Findings check_cutscenes(std::span<const Cutscene> cutscenes);

/// What `check_sounds` finds, except that a track's entry lacks an asset. The Movie game's Xbox tables list tracks
/// among the streams, although their data is in the cutscenes.
[[nodiscard]] Findings check_sounds_beside(const Archive& archive, std::span<const Cutscene> cutscenes);

} // namespace troupe::evilengine
