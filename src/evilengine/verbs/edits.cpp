#include "evilengine/verbs/edits.hpp"

#include "evilengine/rules.hpp"

namespace troupe::evilengine::verbs {
namespace {

void refuse_other_game(const OpenArchive& earlier, const OpenArchive& archive) {
    if (earlier.archive.game != archive.archive.game || earlier.archive.platform != archive.archive.platform) {
        fail("{} is for another game or platform than {}, so the new lines can't be added to it. Write to a new folder",
             earlier.input.path(), archive.input.path());
    }
}

bool put_assets(Archive& archive, std::span<const NewAsset> assets) {
    bool changed = false;
    for (const NewAsset& asset : assets) {
        if (archive.find(asset.id) != nullptr) {
            changed |= replace_asset(archive, asset.id, asset.data);
        } else {
            add_asset(archive, asset.id, asset.type, asset.name, asset.data);
            changed = true;
        }
    }
    return changed;
}

} // namespace

Edits::Edits(const Job& job, std::vector<OpenArchive>& archives)
    : archives_(archives), earlier_(archives.size()), adds_to_mod_(job.files.is_folder(job.request.output)),
      edits_(archives.size()) {
    for (std::size_t i = 0; i < archives.size(); ++i) {
        if (const std::optional<Input> earlier = earlier_output(job, archives[i].input, archives.size())) {
            const std::string error = error_of([&] { earlier_[i] = open_contents(job, *earlier); });
            if (!error.empty() && adds_to_mod_) {
                fail("{}\nThe new lines would be added to this file. Remove it to start again from the game's.", error);
            }
        }
        const std::string group = load_group(archives[i].input.path());
        for (const auto& [sound, frames] : archives[i].curve_frames) {
            curve_holders_[sound].emplace(archives[i].sound(sound) != nullptr ? group : "", i);
        }
    }
}

std::vector<std::size_t> Edits::curve_homes(std::size_t holder, AssetId sound) const {
    std::vector<std::size_t> homes;
    const auto add = [&](const auto& range) {
        std::transform(range.first, range.second, std::back_inserter(homes),
                       [](const auto& row) { return row.second; });
    };
    if (const auto found = curve_holders_.find(sound); found != curve_holders_.end()) {
        const auto& holders = found->second;
        if (const std::string group = load_group(archives_[holder].input.path()); group.empty()) {
            add(std::pair(holders.begin(), holders.end()));
        } else {
            add(holders.equal_range(""));
            add(holders.equal_range(group));
        }
        std::sort(homes.begin(), homes.end());
    }
    if (homes.empty() && archives_[holder].archive.game != Game::scooby) {
        homes.push_back(holder);
    }
    return homes;
}

bool Edits::differs_in_earlier(std::size_t holder, const Sound& sound) const {
    const Sound* earlier = earlier_[holder] ? earlier_[holder]->sound(sound.id) : nullptr;
    return earlier != nullptr && sound.data && !is_same_audio(*earlier, sound);
}

const OpenArchive* Edits::copy_in_mod(std::size_t holder) const {
    return adds_to_mod_ && earlier_[holder] ? &*earlier_[holder] : nullptr;
}

std::optional<Archive> Edits::with_new_texts(std::size_t holder) const {
    const OpenArchive* mod = copy_in_mod(holder);
    if (mod == nullptr && edits_[holder].assets.empty()) {
        return std::nullopt;
    }
    Archive archive = (mod != nullptr ? *mod : archives_[holder]).archive;
    put_assets(archive, edits_[holder].assets);
    return archive;
}

void Edits::warn_of_lost_lines(Job& job, std::size_t holder, const Edit& edit) const {
    const OpenArchive& archive = archives_[holder];
    std::vector<std::string> lost;
    for (const Sound& sound : archive.sounds) {
        const auto is_it = [&](const Sound& fresh) { return fresh.id == sound.id; };
        if (std::none_of(edit.sounds.begin(), edit.sounds.end(), is_it) && differs_in_earlier(holder, sound)) {
            lost.push_back(archive.sound_names.label(sound.id));
        }
    }
    const std::vector<Cutscene> earlier = read_cutscenes(earlier_[holder]->archive);
    for (const Cutscene& cutscene : read_cutscenes(archive.archive)) {
        for (const Track& track : cutscene.tracks) {
            const auto is_it = [&](const Track& fresh) { return fresh.name == track.name; };
            const Track* other = find_track(earlier, track);
            if (std::none_of(edit.tracks.begin(), edit.tracks.end(), is_it) && other != nullptr &&
                !is_same_audio(other->sound, track.sound)) {
                lost.push_back(track.name);
            }
        }
    }
    if (!lost.empty()) {
        job.add(rules::earlier_dub.in(
            {job.request.output}, "it had other audio for {}, such as {}, and now has that of {} again",
            counted(lost.size(), "sound"), in_quotes(lost.front()), printable(archive.input.path())));
    }
}

void Edits::set_curve(std::size_t holder, AssetId sound, const Bytes& openings) {
    for (const std::size_t home : curve_homes(holder, sound)) {
        // Where several archives hold the sound, a curve follows the copy that is loaded with it.
        const bool is_nearest =
            home == holder || (archives_[home].sound(sound) == nullptr &&
                               loaded_together(archives_[home].input.path(), archives_[holder].input.path()));
        if (is_nearest || !edits_[home].curves.contains(sound)) {
            edits_[home].curves[sound] = openings;
        }
    }
}

void Edits::set_assets(std::vector<AssetEdit> assets) {
    for (AssetEdit& edit : assets) {
        edits_[edit.holder].assets.push_back(std::move(edit.asset));
    }
}

void Edits::write(Job& job) {
    const bool is_alone = archives_.size() == 1 && archives_.front().input.in_folder.empty();
    ArchiveOutput output(job, archives_.front().input, archives_.size());
    std::vector<AudioLoad> loads;
    for (std::size_t i = 0; i < archives_.size(); ++i) {
        OpenArchive& target = archives_[i];
        const Edit edit = std::move(edits_[i]);
        const std::string& path = target.input.path();
        const std::uint64_t old_load = audio_load_of(target.archive, path);
        if (std::optional<OpenArchive>& earlier = earlier_[i]; earlier && adds_to_mod_) {
            refuse_other_game(*earlier, target);
            static_cast<Contents&>(target) = std::move(*earlier);
        } else if (earlier) {
            warn_of_lost_lines(job, i, edit);
        }
        JawTable curves;
        for (const auto& [sound, openings] : edit.curves) {
            curves.curves.push_back({sound, openings});
        }
        bool changed = within(path, [&] { return replace_sounds(target.archive, edit.sounds); });
        changed |= within(path, [&] { return replace_tracks(target.archive, edit.tracks); });
        changed |= within(path, [&] { return put_assets(target.archive, edit.assets); });
        changed |= store_curves(job, target, archives_, curves);
        if (!target.archive.layout) {
            within(path, [&] { lay_out(target.archive); });
        }
        const std::uint64_t load = audio_load_of(target.archive, path);
        loads.push_back({path, load, load > old_load});
        if (changed || is_alone) {
            output.add(target.input, within(path, [&] { return write_archive(target.archive); }));
        }
        // Only the IDs matter from here on, and a whole game's new audio is large.
        for (Asset& asset : target.archive.assets) {
            asset.data = File("", Bytes{});
        }
        if (!is_alone) {
            job.progress("Writing archives", i + 1, archives_.size());
        }
    }
    refuse_audio_overflow(job, archives_, std::move(loads));
    output.finish();
}

} // namespace troupe::evilengine::verbs
