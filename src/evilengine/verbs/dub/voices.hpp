#pragma once

#include "dubbing/script/script.hpp"
#include "evilengine/cutscene/tracks.hpp"
#include "evilengine/verbs/archives.hpp"

namespace troupe::evilengine::verbs {

/// One archive's copy of a sound or of a cutscene's track.
struct Voice {
    AssetId line = 0; ///< The sound's ID. A track whose ID isn't its own alone has the hash of its place and name.
    std::size_t archive = 0;
    const Sound* sound = nullptr;
    const Track* track = nullptr;
};

/// All that can be exported or dubbed in some archives, which must outlive it.
class Voices {
public:
    explicit Voices(std::span<const OpenArchive> archives);
    Voices(const Voices&) = delete;
    Voices& operator=(const Voices&) = delete;

    [[nodiscard]] std::span<const OpenArchive> archives() const { return archives_; }
    [[nodiscard]] const std::vector<Voice>& all() const { return all_; }
    [[nodiscard]] const std::vector<Cutscene>& cutscenes_of(std::size_t archive) const { return cutscenes_[archive]; }

    /// Beside the lines, it knows the cutscenes that have a left and a right track, and those that are in doubt.
    [[nodiscard]] const AssetNames& names() const { return names_; }

    /// The lines that an ID of `names` stands for: itself, or a left and a right track.
    /// For a cutscene that is in doubt, it throws an Error with the cause.
    [[nodiscard]] std::vector<AssetId> lines_called(AssetId id) const;

    [[nodiscard]] std::vector<Voice> copies_of(AssetId line) const;

    /// The first copy of a line.
    [[nodiscard]] const Voice& first_of(AssetId line) const { return all_[positions_.lower_bound(line)->second]; }

    /// Its name in its own archive.
    [[nodiscard]] std::string label_of(const Voice& voice) const {
        return voice.track != nullptr ? voice.track->name : archives_[voice.archive].sound_names.label(voice.line);
    }

    [[nodiscard]] bool has(AssetId line) const { return positions_.contains(line); }

private:
    void add(const Voice& voice);
    void add_cutscene(std::size_t archive, const Cutscene& cutscene);

    std::span<const OpenArchive> archives_;
    std::vector<std::vector<Cutscene>> cutscenes_;
    std::vector<Voice> all_;
    std::multimap<AssetId, std::size_t> positions_;
    std::map<AssetId, std::set<AssetId>> track_users_;
    std::map<AssetId, std::vector<AssetId>> pairs_;
    std::map<AssetId, std::string> doubts_;
    AssetNames names_;
};

/// Warns of each cutscene whose speech troupe leaves alone.
void warn_of_doubts(Job& job, const Voices& voices);

/// What a translation changes in a script.
struct Translated {
    /// For each archive, the one whose texts set the time limits, if that is another. A translator may raise a wait.
    std::vector<std::optional<Archive>> archives;

    /// The words by the name in their sound tag, in small letters.
    std::map<std::string, std::string> words;
};

/// The voices in the order in which they are spoken. Their words and speakers may lie in `companions`.
[[nodiscard]] dubbing::Script script_of(const Voices& voices, std::span<const OpenArchive> companions,
                                        const Translated& translated = {});

} // namespace troupe::evilengine::verbs
