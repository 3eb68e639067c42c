#include "dubbing/review/summary.hpp"

#include "core/paths.hpp"
#include "dubbing/review/review_page.hpp"
#include "dubbing/rules.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/mod/dub_dll.hpp"
#include "sonic/rules.hpp"
#include "sonic/verbs/dub/options.hpp"
#include "sonic/verbs/dub/plan.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::sonic::verbs {
namespace {

/// A scene waits for a voice, but its camera and its timed moves don't.
std::optional<Finding> scene_finding(const DubTake& take) {
    constexpr double unnoticed = 0.5;
    const std::optional<double> allowed = take.scene_time();
    const double seconds = take.seconds + take.added_silence;
    if (!allowed || std::abs(seconds - *allowed) <= unnoticed) {
        return std::nullopt;
    }
    const bool is_long = seconds > *allowed;
    const bool is_hurried = take.timing.speed > 1;
    const Rule rule = !is_long     ? rules::outruns
                      : is_hurried ? rules::holds_up.advising("Record it shorter.")
                                   : rules::holds_up;
    return rule.in(take.recording.place(),
                   "it lasts {:.1f} s{}, and the scene allows {:.1f} s for {}, so what follows may come {:.1f} s {}",
                   seconds, is_hurried ? fmt::format(" even at {:.2f} times its speed", take.timing.speed) : "",
                   *allowed, take.line.name, std::abs(seconds - *allowed), is_long ? "late" : "early");
}

std::string mouth_cell(const DubTake& take) {
    const Direction& direction = take.direction;
    if (!dubbed_face_of(take.slot.id)) {
        return "none";
    }
    const bool has_mood = direction.mood != MouthMood::of_scene && direction.policy != MouthPolicy::off;
    return fmt::format("{}{}{}", name_of(mouth_policies, direction.policy), has_mood ? ", " : "",
                       has_mood ? name_of(mouth_moods, direction.mood) : "");
}

std::optional<audio::Pcm> sound_if_readable(const std::function<std::optional<File>()>& find) {
    std::optional<audio::Pcm> sound;
    static_cast<void>(error_of([&] {
        if (const std::optional<File> file = find()) {
            sound = audio::read_audio(*file);
        }
    }));
    return sound;
}

class VoiceSummary {
public:
    VoiceSummary(Dub& dub, bool has_dll) : dub_(dub), job_(dub.job), has_dll_(has_dll) {}

    void write() {
        warn_of_inputs();
        Findings other_findings = job_.report.findings;
        review_takes();

        std::string text = takes_table();
        text += fmt::format(
            "{} {}, and planned a moving mouth for {}.{}", is_dry_run_ ? "Would dub" : "Dubbed",
            counted(dub_.takes.size(), "line"),
            std::count_if(dub_.takes.begin(), dub_.takes.end(), [](const DubTake& take) { return take.entry.speaker; }),
            dubbing::outcome_text(job_, used_));
        text += dubbing::report_unused(job_, dub_.choice, dub_.script, voice_name);
        text += voices_without_mouths();
        const dubbing::DubProgress progress(dub_.script, done_lines());
        text += progress.text() + '\n';
        if (const std::optional<std::string> page = job_.options.get(option::report)) {
            write_page(progress, std::move(other_findings));
            text += fmt::format("To hear the old lines against the new, open {}.\n", printable(*page));
        }
        // What was said of a translation comes after the voices, and before how to play.
        job_.report.text = text + job_.report.text + how_to_play();
        job_.report.json.update(
            {{"dry_run", is_dry_run_}, {"progress", progress.json()}, {"dll", has_dll_}, {"run_in_game", false}});
    }

private:
    [[nodiscard]] VoiceSlot slot_of(dubbing::LineId line) const {
        return {dub_.settings.language, static_cast<std::uint16_t>(line)};
    }

    void warn_of_inputs() {
        dubbing::warn_of_skipped(job_, dub_.choice.refused);
        job_.add_findings(dub_.choice.findings, {});
        dubbing::review_labels(job_, dub_.choice.labelled);
        const auto is_unmatched = [](const DubTake& take) { return !take.unmatched_because.empty(); };
        if (const auto first = std::find_if(dub_.takes.begin(), dub_.takes.end(), is_unmatched);
            first != dub_.takes.end()) {
            job_.add(rules::loudness_unmatched.in(
                {job_.request.inputs.front()}, "the loudness of {} was not matched. For the first, the cause is: {}",
                counted(std::count_if(first, dub_.takes.end(), is_unmatched), "take"), first->unmatched_because));
        }
        if (dub_.inputs.voice_mod) {
            warn_of_voice_mod(*dub_.inputs.voice_mod);
        }
        if (dub_dll().empty()) {
            job_.add(rules::no_dll.in({job_.request.output}, "this troupe was built without {}, so {}", dub_dll_name,
                                      has_dll_ ? "the mod keeps the one that it has"
                                               : "the voices will play, but no mouth will follow them"));
        }
    }

    void warn_of_voice_mod(const VoiceMod& mod) {
        for (const auto& [place, file] : mod.files) {
            const std::optional<VoiceSlot> slot = slot_at(place);
            if (slot && slot->id >= voice_count) {
                job_.add(rules::unknown_voice.in(
                    {file.path()}, "the game has no voice {}, so this one gets no moving mouth", slot->id));
            } else if (slot && mod.voices.at(*slot).front() != place) {
                job_.add(rules::voice_twice.in({file.path()}, "the mod also has {}, and the mouth follows that one",
                                               printable(name_of_file(mod.voices.at(*slot).front()))));
            }
        }
    }

    void review_takes() {
        used_.assign(dub_.takes.begin(), dub_.takes.end());
        dubbing::review(used_, dub_.settings.fit, "");
        for (std::size_t i = 0; i < used_.size(); ++i) {
            const DubTake& take = dub_.takes[i];
            if (std::optional<Finding> finding = scene_finding(take)) {
                used_[i].findings.push_back(*std::move(finding));
            }
            if (take.is_silent) {
                used_[i].findings.push_back(
                    dubbing::rules::silent.in(take.recording.place(), "the mouth never opens for this take"));
            }
            job_.add_findings(used_[i].findings, {});
        }
    }

    std::string takes_table() {
        constexpr double least_shown = 0.05;
        std::vector<std::vector<std::string>> rows{{"line", "speaker", "old s", "new s", "mouth", "take"}};
        Json& lines = job_.report.json["lines"] = Json::array();
        for (const DubTake& take : dub_.takes) {
            const double seconds = take.seconds + take.added_silence;
            const bool knows_old = take.line.seconds > 0;
            rows.push_back(
                {take.line.name, role_of(take.line), knows_old ? fmt::format("{:.2f}", take.line.seconds) : "",
                 fmt::format("{:.2f}", seconds), mouth_cell(take),
                 dubbing::take_cell(take) + (take.added_silence < least_shown
                                                 ? ""
                                                 : fmt::format(" and {:.1f} s of silence", take.added_silence))});
            Json& line =
                lines.emplace_back(dubbed_line_json(take.entry, dub_.mod.path_of(dub_.voices.at(take.slot).front())));
            line.update(dubbing::take_json(take));
            line.update({{"old_seconds", knows_old ? Json(take.line.seconds) : Json()},
                         {"new_seconds", seconds},
                         {"added_silence", take.added_silence},
                         {"gain_db", take.loudness.value_or(dubbing::LoudnessChange()).decibels}});
        }
        for (std::vector<std::string>& row : rows) {
            row.erase(row.begin() + 2, row.begin() + (dub_.inputs.game ? 2 : 3));
        }
        return rows.size() > 1 ? format_table(rows, 0) + '\n' : "";
    }

    [[nodiscard]] std::string voices_without_mouths() const {
        std::vector<std::string> names;
        for (const auto& [slot, places] : dub_.voices) {
            if (!dub_.entries.contains(slot) && dubbed_face_of(slot.id)) {
                names.push_back(name_of_file(places.front()));
            }
        }
        return dubbing::headed_list(
            "The mod also has these voices. To move their mouths too, give its folder with the takes:", names);
    }

    std::set<dubbing::LineId> done_lines() {
        std::set<dubbing::LineId> done = dub_.choice.kept;
        Json& undubbed = job_.report.json["undubbed"] = Json::array();
        for (const dubbing::Line& line : dub_.script.lines()) {
            if (dub_.voices.contains(slot_of(line.id))) {
                done.insert(line.id);
            } else if (line.kind != dubbing::LineKind::effect && !done.contains(line.id)) {
                undubbed.push_back({{"name", line.name}, {"id", line.code}});
            }
        }
        return done;
    }

    void write_page(const dubbing::DubProgress& progress, Findings other_findings) {
        std::vector<dubbing::UsedTake> shown;
        dubbing::ReviewPage page{dub_.script, progress, {}, std::move(other_findings)};
        for (std::size_t i = 0; i < used_.size(); ++i) {
            if (const DubTake& take = dub_.takes[i]; take.slot.language == dub_.settings.language) {
                shown.push_back(used_[i]);
                if (!take.keeps_file) {
                    page.written.insert(take.slot.id);
                }
            }
        }
        page.takes = shown;
        for (const auto& voice : dub_.voices) {
            if (voice.first.language == dub_.settings.language) {
                page.dubbed.insert(voice.first.id);
            }
        }
        const std::optional<Game>& game = dub_.inputs.game;
        page.old_audio = [&](const dubbing::Line& line) {
            return sound_if_readable(
                [&] { return game ? game->voice(line.id, language_of(dub_.settings.language)).file : std::nullopt; });
        };
        page.new_audio = [&](const dubbing::Line& line) {
            return sound_if_readable([&] { return dub_.mod.find(dub_.voices.at(slot_of(line.id)).front()); });
        };
        dubbing::write_review_page(job_, page);
    }

    [[nodiscard]] std::string how_to_install() const {
        const std::string& output = job_.request.output;
        const std::string whole = resolved_path(job_.request, output);
        if (!dub_.mod.is_zip() && equal_ignoring_case(name_of_file(folder_of(whole)), "mods")) {
            return fmt::format("enable {}", printable(name_of_file(whole)));
        }
        return fmt::format("{} {} into the game's \"mods\" folder, and enable it",
                           dub_.mod.is_zip() ? "unpack" : "copy", printable(output));
    }

    [[nodiscard]] std::string how_to_play() const {
        std::string text;
        if (!is_dry_run_) {
            text += fmt::format("To play, {} in the Mod Manager. Choose {} voices in the game.\n", how_to_install(),
                                title_of(language_of(dub_.settings.language)));
        }
        if (const std::optional<VoiceMod>& mod = dub_.inputs.voice_mod; mod && mod->other_dll) {
            text += fmt::format("{} has a DLL of its own, so the new mod has only the voices and their mouths. Enable "
                                "both, and put the new one lower in the list.\n",
                                printable(mod->folder));
        }
        return text + fmt::format("These moving mouths have not been run in the game yet, only in a stand-in for it.\n"
                                  "After you have played a cutscene, the mod's folder has the file {}.\n"
                                  "Please report what you saw in troupe's issue tracker, and attach that log, even if "
                                  "all went well.\n",
                                  dub_log_name);
    }

    Dub& dub_;
    Job& job_;
    bool has_dll_;
    bool is_dry_run_ = job_.options.has(option::dry_run);
    std::vector<dubbing::UsedTake> used_; ///< One for each of the dub's takes.
};

} // namespace

void report_dub(Dub& dub, bool has_dll) {
    VoiceSummary(dub, has_dll).write();
}

} // namespace troupe::sonic::verbs
