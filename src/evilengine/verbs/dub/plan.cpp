#include "evilengine/verbs/dub/plan.hpp"

#include "core/paths.hpp"

#include <utility>

namespace troupe::evilengine::verbs {
namespace {

/// Whether the take lies in a folder that is named after the archive, such as `takes/db/db06.HOP/`.
bool is_aimed_at(const Input& take, const OpenArchive& archive) {
    const std::string folder = folder_of(take.path());
    return equal_ignoring_case(extension_of(folder), extension_of(archive.input.path())) &&
           lower_case('/' + folder).ends_with(lower_case('/' + archive.place()));
}

std::map<const Sound*, Sound> dubbed_in_mod(const DubGame& game) {
    std::map<const Sound*, Sound> dubbed;
    std::map<std::size_t, std::vector<Cutscene>> cutscenes;
    for (const Voice& voice : game.voices.all()) {
        const OpenArchive* mod = game.edits.copy_in_mod(voice.archive);
        const Sound* sound = mod == nullptr ? nullptr : mod->sound(voice.line);
        if (mod != nullptr && voice.track != nullptr) {
            if (!cutscenes.contains(voice.archive)) {
                cutscenes[voice.archive] = read_cutscenes(mod->archive);
            }
            const Track* track = find_track(cutscenes[voice.archive], *voice.track);
            sound = track == nullptr ? nullptr : &track->sound;
        }
        if (sound != nullptr && !is_same_audio(*sound, *voice.sound)) {
            dubbed.emplace(voice.sound, *sound);
        }
    }
    return dubbed;
}

class DubPlanner {
public:
    DubPlanner(const Job& job, const DubGame& game) : job_(job), game_(game), voices_(game.voices) {}

    DubPlan plan(std::span<const Input> files) {
        plan_.choice =
            dubbing::choose_takes(job_, files,
                                  {.script = game_.script,
                                   .find = [&](std::string_view name) { return find(name); },
                                   .no_such = [&](const std::string& title) { return no_such_sound(title); },
                                   .is_export = [&](const File& file, AssetId line) { return is_export(file, line); },
                                   .aim = [&](const Input& file, AssetId line) { return aim_of(file, line); }});
        plan_.in_mod = dubbed_in_mod(game_);
        for (const AssetId id : std::exchange(plan_.choice.kept, {})) {
            static_cast<void>(error_of([&] { // A cutscene that is in doubt is kept in any case.
                const std::vector<AssetId> lines = voices_.lines_called(id);
                plan_.choice.kept.insert(lines.begin(), lines.end());
            }));
        }
        for (const dubbing::ChosenTake& take : plan_.choice.takes) {
            if (std::string error = error_of([&] { add(take); }); !error.empty()) {
                plan_.choice.refused.push_back({take.recording.place(), std::move(error)});
            }
        }
        deal_out();
        return std::move(plan_);
    }

private:
    /// The later games' sounds are named after their source files, with `.wav`.
    [[nodiscard]] std::optional<AssetId> find(std::string_view name) const {
        const std::optional<AssetId> id = name.empty() ? std::nullopt : voices_.names().find(name);
        return id ? id : voices_.names().find(std::string(name) + ".wav");
    }

    [[nodiscard]] std::string no_such_sound(const std::string& title) {
        const std::span<const OpenArchive> archives = voices_.archives();
        return fmt::format("{} has no sound {}{}",
                           archives.size() == 1 ? printable(archives.front().place()) : "the game", in_quotes(title),
                           hint_for(title));
    }

    [[nodiscard]] std::string hint_for(const std::string& title) {
        // A hint looks through every name, which would take long for thousands of takes of another game.
        constexpr std::size_t most_hints = 100;
        if (++unmatched_ > most_hints) {
            return {};
        }
        for (const OpenArchive& other : game_.companions) {
            const auto find_there = [&](std::string_view name) { return other.sound_names.find(name); };
            std::optional<AssetId> id;
            static_cast<void>(error_of([&] { id = dubbing::line_named_in(title, game_.script, find_there); }));
            if (id) {
                return fmt::format("; it is in {}, so give that archive or the game folder",
                                   printable(other.input.path()));
            }
        }
        return did_you_mean(title, voices_.names().labels());
    }

    [[nodiscard]] bool is_export(const File& file, AssetId line) const {
        constexpr std::uint64_t wav_header_bytes = 44;
        const std::vector<Voice> copies = voices_.copies_of(line);
        return std::any_of(copies.begin(), copies.end(), [&](const Voice& copy) {
            const Sound& old = *copy.sound;
            bool is_same = false;
            if (file.size() == wav_header_bytes + old.frames * old.channels * sizeof(std::int16_t)) {
                static_cast<void>(error_of([&] { is_same = file.read() == audio::write_wav(decode_sound(old)); }));
            }
            return is_same;
        });
    }

    [[nodiscard]] bool is_aimed(const Input& file, const Voice& copy) const {
        return is_aimed_at(file, voices_.archives()[copy.archive]);
    }

    [[nodiscard]] std::string aim_of(const Input& file, AssetId line) const {
        for (const Voice& copy : voices_.copies_of(line)) {
            if (is_aimed(file, copy)) {
                return voices_.archives()[copy.archive].place();
            }
        }
        return {};
    }

    void add(const dubbing::ChosenTake& chosen) {
        const std::vector<AssetId> lines = voices_.lines_called(chosen.line);
        for (std::size_t side = 0; side < lines.size(); ++side) {
            DubTake take{{chosen.recording, *game_.script.find(lines[side])}};
            take.channel = lines.size() > 1 ? std::optional(side) : std::nullopt;
            const bool is_for_some = !aim_of(chosen.recording.file, lines[side]).empty();
            for (const Voice& copy : voices_.copies_of(lines[side])) {
                if (is_for_some && !is_aimed(chosen.recording.file, copy)) {
                    continue;
                }
                if (copy.sound->codec == Codec::unknown) {
                    fail("{} in {} is {}, whose layout is unknown, so troupe leaves it untouched",
                         in_quotes(take.line.name), printable(voices_.archives()[copy.archive].place()),
                         copy.sound->unknown_layout);
                }
                take.copies.push_back({copy});
            }
            if (!plan_.choice.kept.contains(lines[side])) {
                plan_.takes.push_back(std::move(take));
            }
        }
    }

    /// Gives each copy to one take: one that is aimed at its archive comes before one that isn't.
    void deal_out() {
        std::map<const Sound*, const DubTake*> owners;
        for (const bool aimed : {true, false}) {
            for (DubTake& take : plan_.takes) {
                std::erase_if(take.copies, [&](const DubbedCopy& copy) {
                    if (is_aimed(take.recording.file, copy.old) != aimed) {
                        return false;
                    }
                    const DubTake* owner = owners.emplace(copy.old.sound, &take).first->second;
                    if (owner != &take && is_aimed(owner->recording.file, copy.old) == aimed) {
                        fail("{} and {} are both takes of {}; keep one", owner->recording.shown(),
                             take.recording.shown(), in_quotes(take.line.name));
                    }
                    return owner != &take;
                });
            }
        }
        std::erase_if(plan_.takes, [&](const DubTake& take) {
            if (take.copies.empty()) {
                plan_.choice.passed_over.push_back({take.recording, take.line.id});
            }
            return take.copies.empty();
        });
    }

    const Job& job_;
    const DubGame& game_;
    const Voices& voices_;
    DubPlan plan_;
    std::size_t unmatched_ = 0;
};

} // namespace

DubPlan plan_dub(const Job& job, std::span<const Input> files, const DubGame& game) {
    return DubPlanner(job, game).plan(files);
}

} // namespace troupe::evilengine::verbs
