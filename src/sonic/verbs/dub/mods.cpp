// `info`, `check` and `play` of a finished dub.

#include "core/paths.hpp"
#include "sonic/documents.hpp"
#include "sonic/dub/loading.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/face/table.hpp"
#include "sonic/game/folder.hpp"
#include "sonic/mod/dub_dll.hpp"
#include "sonic/rules.hpp"
#include "sonic/verbs/dub/options.hpp"
#include "sonic/verbs/dub/plan.hpp"
#include "sonic/verbs/dub/verbs.hpp"

#include <algorithm>

namespace troupe::sonic::verbs {
namespace {

/// The mod that a data file lies in. One that is named alone may lie among anything, such as downloads, so then only
/// the folder of the voices is searched.
struct DubFolder {
    DubFolder(const FileStore& store, const Input& data)
        : folder(folder_of(data.path())), files(store, folder, !data.in_folder.empty()),
          entries(read_voice_entries(data)) {
        for (const std::string_view name : {"system", "System", "SYSTEM"}) {
            files.add_below(name);
        }
        std::vector<std::string> places;
        for (const auto& language : voice_language_names) {
            for (const std::string& path : files.paths_in(folder_of(place_of({language.value})))) {
                places.push_back(path.substr(join_path(folder, "").size()));
            }
        }
        voices = voices_among(places);
    }

    [[nodiscard]] std::optional<File> find(std::string_view place) const { return files.find(place); }

    /// Empty if the mod lacks the voice.
    [[nodiscard]] std::string path_of(VoiceSlot slot) const {
        return voices.contains(slot) ? join_path(folder, voices.at(slot).front()) : "";
    }

    std::string folder;
    AnyCaseFolder files;
    VoiceEntries entries;
    ModVoices voices;
};

void check_dub_loading(Job& job, const DubFolder& mod) {
    const Place place{join_path(mod.folder, "mod.ini")};
    const Ini ini = read_ini([&](const std::string& path) { return mod.find(path); }, "mod.ini");
    const std::optional<File> dll = mod.find(dub_dll_name);
    const ByteView own = dub_dll();
    if (ini.get("", "Name").value_or("").empty()) {
        job.add(rules::not_loaded.in(place, "the Mod Loader needs this file, with a line Name="));
    } else if (const std::optional<std::string> other = other_dll_of(ini)) {
        job.add(rules::not_loaded.advising("Make the dub a mod of its own.")
                    .in(place, "it loads {} and not {}, so no mouth will move", in_quotes(*other), dub_dll_name));
    } else if (!dll) {
        job.add(
            rules::not_loaded.in({join_path(mod.folder, dub_dll_name)}, "this file is missing, so no mouth will move"));
    } else if (ini.get("", "DLLFile").value_or("").empty()) {
        job.add(rules::not_loaded.in(place, "it lacks the line DLLFile={}, so no mouth will move", dub_dll_name));
    } else if (!own.empty() && (dll->size() != own.size() || dll->read() != Bytes(own.begin(), own.end()))) {
        job.add(rules::other_dll.in({dll->path()}, "it differs from the one that this troupe carries"));
    }
}

/// All of the game's lines in both languages have a third of this. As JSON, a step takes a hundred times its size.
bool has_few_steps(const VoiceEntries& entries) {
    constexpr std::size_t most_listed_steps = 1'000'000;
    std::size_t steps = 0;
    for (const auto& entry : entries) {
        for (const auto& mood : option::moods) {
            steps += steps_played(entry.second, mood.value).size();
        }
    }
    return steps <= most_listed_steps;
}

Json steps_by_mood(const DubVoice& entry) {
    Json json;
    for (const auto& mood : option::moods) {
        json[std::string(mood.name)] = steps_json(steps_played(entry, mood.value));
    }
    return json;
}

/// A voice that was replaced by hand has the old voice's mouth.
Findings check_dubbed_voice(const File& file, const DubVoice* entry, bool has_face) {
    constexpr std::int64_t slack = 50;
    std::int64_t milliseconds = 0;
    if (const std::string error =
            error_of([&] { milliseconds = std::min(milliseconds_of(file), longest_voice_milliseconds); });
        !error.empty()) {
        return {rules::voice_unread.in({file.path()}, "{}", cause_in(error, Input{file}))};
    }
    if (entry == nullptr && has_face) {
        return {
            rules::not_planned.in({file.path()}, "no mouth was planned for this voice, so the game's own one plays")};
    }
    if (entry != nullptr && std::abs(milliseconds - entry->milliseconds) > slack) {
        return {rules::stale.in({file.path()}, "it lasts {} ms, but it was planned when it lasted {} ms", milliseconds,
                                entry->milliseconds)};
    }
    return {};
}

void check_dubbed_voices(Job& job, const DubFolder& mod, const Input& data) {
    for (const auto& entry : mod.entries) {
        if (!mod.voices.contains(entry.first)) {
            job.add(rules::voice_missing.in({data.path()},
                                            "the mod lacks {}, so the game's own voice gets the dub's mouth",
                                            place_of(entry.first)));
        }
    }
    std::vector<std::pair<VoiceSlot, File>> files;
    for (const auto& [slot, places] : mod.voices) {
        files.emplace_back(slot, job.files.open(mod.path_of(slot)));
        if (places.size() > 1) {
            job.add(rules::voice_twice.in({join_path(mod.folder, places.back())}, "the mod also has {}",
                                          printable(name_of_file(places.front()))));
        }
    }
    std::vector<Findings> findings(files.size());
    job.in_parallel("Checking voices", files.size(), [&](std::size_t i) {
        const VoiceSlot slot = files[i].first;
        findings[i] = check_dubbed_voice(files[i].second, mod.entries.contains(slot) ? &mod.entries.at(slot) : nullptr,
                                         dubbed_face_of(slot.id).has_value());
    });
    for (Findings& found : findings) {
        job.add_findings(std::move(found), {});
    }
}

} // namespace

Json dubbed_line_json(const DubVoice& entry, const std::string& file) {
    const Speaker& speaker = *voice_facts(entry.id).speaker;
    const Direction direction = direction_of(entry);
    return {{"name", voice_name(entry.id)},
            {"voice_id", entry.id},
            {"language", name_of(voice_language_names, entry.language)},
            {"speaker", speaker.name},
            {"character", speaker.title},
            {"milliseconds", entry.milliseconds},
            {"policy", name_of(mouth_policies, direction.policy)},
            {"mood", name_of(mouth_moods, direction.mood)},
            {"file", file}};
}

void list_dubbed_lines(Job& job) {
    if (job.report.json.contains("lines")) { // They are those of a game, which has these dubs in its folder.
        return;
    }
    Json& lines = job.report.json["lines"] = Json::array();
    for (const Input& data : job.inputs) {
        const DubFolder mod(job.files, data);
        const bool lists_steps = has_few_steps(mod.entries);
        for (const auto& [slot, entry] : mod.entries) {
            Json& line = lines.emplace_back(dubbed_line_json(entry, mod.path_of(slot)));
            line["data"] = data.path();
            line["steps"] = lists_steps ? steps_by_mood(entry) : Json();
        }
    }
}

void check_dub_mods(Job& job) {
    for (const Input& data : job.inputs) {
        // A data file that is named alone, or can't be read, is left to its own check.
        std::optional<DubFolder> mod;
        if (data.in_folder.empty() || !error_of([&] { mod.emplace(job.files, data); }).empty()) {
            continue;
        }
        job.check_file(data, [&] {
            check_dub_loading(job, *mod);
            check_dubbed_voices(job, *mod, data);
        });
    }
}

std::vector<FaceLine> dubbed_lines(const Job& job, const Input& data) {
    const DubFolder mod(job.files, data);
    const bool has_english = !mod.entries.empty() && mod.entries.rbegin()->first.language == VoiceLanguage::english;
    const VoiceLanguage language =
        job.options.get(option::cast).value_or(has_english ? VoiceLanguage::english : VoiceLanguage::japanese);
    const std::optional<Character> speaker =
        job.options.has(option::select) ? std::nullopt : job.options.get(option::character);
    std::vector<FaceLine> lines;
    std::uint64_t ticks = 0;
    for (const auto& [slot, entry] : mod.entries) {
        if (slot.language != language || (speaker && speaker != entry.speaker)) {
            continue;
        }
        const Steps& steps =
            steps_played(entry, job.options.get(option::mood).value_or(entry.mood.value_or(Mood::neutral)));
        ticks += static_cast<std::uint64_t>(duration(steps));
        lines.push_back({.name = mod.voices.contains(slot) ? mod.voices.at(slot).front() : place_of(slot),
                         .voice_id = slot.id,
                         .milliseconds = entry.milliseconds,
                         .character = entry.speaker.value_or(Character::sonic),
                         .plan = {.steps = steps.empty() ? Steps{{1, 0}} : steps}});
    }
    constexpr std::uint64_t most_ticks_played = 500'000; // Over four hours of speech.
    within(data.path(), [&] { check_limit(ticks, most_ticks_played, "ticks in a dub's lines"); });
    return lines;
}

} // namespace troupe::sonic::verbs
