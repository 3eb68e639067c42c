#include "evilengine/verbs/edits.hpp"

namespace troupe::evilengine::verbs {

Edits::Edits(std::vector<OpenArchive>& archives) : archives_(archives), edits_(archives.size()) {
    for (std::size_t i = 0; i < archives.size(); ++i) {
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

void Edits::write(Job& job) {
    const bool is_alone = archives_.size() == 1 && archives_.front().input.in_folder.empty();
    std::set<std::string> paths;
    for (std::size_t i = 0; i < archives_.size(); ++i) {
        OpenArchive& target = archives_[i];
        const Edit edit = std::move(edits_[i]);
        JawTable curves;
        for (const auto& [sound, openings] : edit.curves) {
            curves.curves.push_back({sound, openings});
        }
        bool changed = within(target.input.path(), [&] { return replace_sounds(target.archive, edit.sounds); });
        changed |= store_curves(job, target, archives_, curves);
        if (changed || is_alone) {
            const std::string path = output_path(job, target.input, archives_.size());
            if (!paths.insert(path).second) {
                fail_usage("two archives would both be written to {}; give their common folder instead", path);
            }
            job.write(path, within(target.input.path(), [&] { return write_archive(target.archive); }));
        }
        // Only the IDs matter from here on, and a whole game's new audio is large.
        for (Asset& asset : target.archive.assets) {
            asset.data = File("", Bytes{});
        }
        if (!is_alone) {
            job.progress("Writing archives", i + 1, archives_.size());
        }
    }
}

} // namespace troupe::evilengine::verbs
