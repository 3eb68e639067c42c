#include "evilengine/verbs/dub/voices.hpp"

#include "evilengine/rules.hpp"

namespace troupe::evilengine::verbs {

Voices::Voices(std::span<const OpenArchive> archives) : archives_(archives), names_(sound_names_of(archives)) {
    for (const OpenArchive& archive : archives) {
        for (const Cutscene& cutscene : cutscenes_.emplace_back(read_cutscenes(archive.archive))) {
            for (const Track& track : cutscene.tracks) {
                track_users_[track.sound.id].insert(asset_id(format_id(cutscene.id) + track.name));
            }
        }
        for (const Sound& sound : archive.sounds) {
            if (sound.data) {
                track_users_[sound.id].insert(sound.id);
            }
        }
    }
    for (std::size_t i = 0; i < archives.size(); ++i) {
        for (const Sound& sound : archives[i].sounds) {
            if (sound.data) {
                add({sound.id, i, &sound});
            }
        }
        for (const Cutscene& cutscene : cutscenes_[i]) {
            add_cutscene(i, cutscene);
        }
    }
}

void Voices::add(const Voice& voice) {
    positions_.emplace(voice.line, all_.size());
    all_.push_back(voice);
}

void Voices::add_cutscene(std::size_t archive, const Cutscene& cutscene) {
    const std::vector<Track>& tracks = cutscene.tracks;
    std::vector<AssetId> lines;
    for (const Track& track : tracks) {
        const bool has_own_id = track_users_[track.sound.id].size() == 1;
        lines.push_back(has_own_id ? track.sound.id : asset_id(format_id(cutscene.id) + track.name));
        add({lines.back(), archive, &track.sound, &track});
        for (const std::string& name : {track.name, track.layout.stored_name, format_id(track.sound.id)}) {
            names_.add(lines.back(), name);
        }
    }
    if (!cutscene.doubt.empty()) {
        doubts_[cutscene.id] =
            fmt::format("troupe leaves the cutscene {} in {} untouched: {}", in_quotes(cutscene.name),
                        printable(archives_[archive].place()), cutscene.doubt);
        lines = {cutscene.id};
    } else if (tracks.size() == 2 && tracks[0].layout.language.empty() && !tracks[0].layout.side.empty()) {
        pairs_[cutscene.id] = tracks[0].layout.side == "left" ? lines : std::vector{lines[1], lines[0]};
        lines = {cutscene.id};
    }
    for (const AssetId line : lines) {
        names_.add(line, cutscene.name);
        names_.add(line, format_id(cutscene.id));
    }
}

std::vector<AssetId> Voices::lines_called(AssetId id) const {
    if (const auto doubt = doubts_.find(id); doubt != doubts_.end()) {
        throw Error(doubt->second);
    }
    const auto pair = pairs_.find(id);
    return pair == pairs_.end() ? std::vector{id} : pair->second;
}

std::vector<Voice> Voices::copies_of(AssetId line) const {
    std::vector<Voice> copies;
    for (auto [at, end] = positions_.equal_range(line); at != end; ++at) {
        copies.push_back(all_[at->second]);
    }
    return copies;
}

void warn_of_doubts(Job& job, const Voices& voices) {
    for (const OpenArchive& archive : voices.archives()) {
        for (const Cutscene& cutscene :
             voices.cutscenes_of(static_cast<std::size_t>(&archive - voices.archives().data()))) {
            if (!cutscene.doubt.empty()) {
                job.add(rules::unknown_cutscene.as(Severity::warning)
                            .in({archive.input.path(), cutscene.name}, "its speech is left out: {}", cutscene.doubt));
            }
        }
    }
}

} // namespace troupe::evilengine::verbs
