#pragma once

#include "evilengine/cutscene/tracks.hpp"
#include "evilengine/hip/new_asset.hpp"
#include "evilengine/verbs/outputs.hpp"

namespace troupe::evilengine::verbs {

struct AssetEdit {
    std::size_t holder = 0;
    NewAsset asset;
};

/// New sounds, curves and texts for a set of archives, gathered first and then written together.
class Edits {
public:
    Edits(const Job& job, std::vector<OpenArchive>& archives);

    /// The archives that take a new curve for a sound that `holder` has: all where the game would find the old
    /// curve, or `holder` itself if there is none. Scooby-Doo has no lip-sync, so there the list is empty.
    [[nodiscard]] std::vector<std::size_t> curve_homes(std::size_t holder, AssetId sound) const;

    /// This archive's copy in the mod that `-o` names, on top of which the edits go. Null if there is none.
    [[nodiscard]] const OpenArchive* copy_in_mod(std::size_t holder) const;

    /// The archive with the texts that it will have when it is written, or nothing if those are its own.
    [[nodiscard]] std::optional<Archive> with_new_texts(std::size_t holder) const;

    void set_sound(std::size_t holder, Sound sound) { edits_[holder].sounds.push_back(std::move(sound)); }
    void set_track(std::size_t holder, Track track) { edits_[holder].tracks.push_back(std::move(track)); }
    void set_curve(std::size_t holder, AssetId sound, const Bytes& openings);
    void set_assets(std::vector<AssetEdit> assets);

    /// Writes the archives that change. One that was named alone is written in any case, since `-o` promises it.
    void write(Job& job);

private:
    struct Edit {
        std::vector<Sound> sounds;
        std::vector<Track> tracks;
        std::map<AssetId, Bytes> curves;
        std::vector<NewAsset> assets;
    };

    [[nodiscard]] bool differs_in_earlier(std::size_t holder, const Sound& sound) const;
    void warn_of_lost_lines(Job& job, std::size_t holder, const Edit& edit) const;

    std::vector<OpenArchive>& archives_;
    std::vector<std::optional<OpenArchive>> earlier_; ///< What lies where each archive will be written.
    bool adds_to_mod_;                                ///< `-o` is a folder, so the edits go on top of those.
    std::vector<Edit> edits_;

    /// The archives with a curve for each sound, by the `load_group` whose copy of the sound it follows. Another
    /// level that has both a sound and its curve keeps the two to itself; a curve without its sound follows any copy.
    std::map<AssetId, std::multimap<std::string, std::size_t>> curve_holders_;
};

} // namespace troupe::evilengine::verbs
