#include "dubbing/review/summary.hpp"
#include "core/paths.hpp"
#include "dubbing/review/review_page.hpp"
#include "dubbing/rules.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/verbs/dub/plan.hpp"

namespace troupe::evilengine::verbs {
namespace {

using dubbing::headed_list;

std::optional<audio::Pcm> decoded_if_possible(const Sound& sound) {
    std::optional<audio::Pcm> pcm;
    static_cast<void>(error_of([&] { pcm = decode_sound(sound); }));
    return pcm;
}

class DubSummary {
public:
    DubSummary(Job& job, const DubGame& game, const DubPlan& plan) : job_(job), game_(game), plan_(plan) {
        for (const auto& [old, sound] : plan.in_mod) {
            dubbed_[old] = &sound;
        }
        for (const AssetId line : plan.choice.kept) {
            for (const Voice& voice : game.voices.copies_of(line)) {
                dubbed_.erase(voice.sound);
            }
        }
    }

    void write(const DubSettings& settings) {
        dubbing::warn_of_skipped(job_, plan_.choice.refused);
        for (const DubTake& take : plan_.takes) {
            add_take(take);
        }
        job_.add_findings(plan_.choice.findings, {});
        dubbing::review_labels(job_, plan_.choice.labelled);
        warn_of_doubts(job_, game_.voices);
        Findings other_findings = job_.report.findings;
        dubbing::review(used_, settings.fit, "Or give it more time: raise the seconds of its text's {wait} tag.");
        for (const dubbing::UsedTake& take : used_) {
            job_.add_findings(take.findings, {});
        }

        std::string& text = job_.report.text;
        text += rows_.size() > 1 ? format_table(rows_, 0) + '\n' : "";
        text += what_was_done();
        text += what_was_not_used();
        const dubbing::DubProgress progress(game_.script, list_undubbed(text));
        text += progress.text() + '\n';
        text += what_it_rests_on();
        json_["progress"] = progress.json();
        if (const std::optional<std::string> page = job_.options.get(option::report)) {
            write_page(progress, std::move(other_findings));
            text += fmt::format("To hear the old lines against the new, open {}.\n", printable(*page));
        }
        job_.report.json.update(json_);
    }

private:
    void add_take(const DubTake& take) {
        const DubbedCopy& first = take.copies.front();
        if (take.is_speech() && std::all_of(take.openings.begin(), take.openings.end(), std::logical_not())) {
            job_.add(dubbing::rules::silent.in(take.recording.place(), "the mouth never opens for this take"));
        }
        for (const DubbedCopy& copy : take.copies) {
            if (!copy.is_left_alone) {
                add_copy(take, copy);
            }
        }
        const std::string name = game_.voices.label_of(first.old);
        if (!first.is_unedited) {
            used_.push_back(take);
        } else {
            (first.is_left_alone ? unchanged_ : unedited_).push_back(name);
        }
        if (first.is_left_alone) {
            return;
        }
        if (dubbing::is_much_longer(first.seconds, take.line.seconds)) {
            longer_.push_back(fmt::format("{} ({:.1f} s, was {:.1f} s)", name, first.seconds, take.line.seconds));
        }
        if (take.line.kind == dubbing::LineKind::effect && archives_[first.old.archive].archive.game != Game::scooby) {
            effects_.push_back(name);
        }
    }

    void add_copy(const DubTake& take, const DubbedCopy& copy) {
        const Voice& old = copy.old;
        const OpenArchive& holder = archives_[old.archive];
        const std::string name = game_.voices.label_of(old);
        if (copy.is_unedited) {
            dubbed_.erase(old.sound);
        } else {
            dubbed_[old.sound] = &copy.fresh;
        }
        touched_.insert(old.archive);

        std::string_view curve = "none";
        std::vector<std::string> elsewhere;
        Json homes = Json::array();
        for (const std::size_t home :
             take.is_speech() ? game_.edits.curve_homes(old.archive, old.line) : std::vector<std::size_t>()) {
            curve = archives_[home].has_curve(old.line) ? "replaced" : "added";
            touched_.insert(home);
            homes.push_back(archives_[home].input.path());
            if (home != old.archive) {
                elsewhere.push_back(archives_[home].place());
            }
        }
        lacks_lip_sync_ = lacks_lip_sync_ || holder.archive.game == Game::scooby;
        has_cutscene_ = has_cutscene_ || old.track != nullptr;

        const double old_seconds = old.track != nullptr ? old.track->limit : old.sound->seconds();
        rows_.push_back({name, holder.place(), fmt::format("{:.2f}", old_seconds), fmt::format("{:.2f}", copy.seconds),
                         std::to_string(copy.fresh.rate),
                         std::string(curve) + (elsewhere.empty() ? "" : " in " + joined(elsewhere, ", ")),
                         dubbing::take_cell(take)});
        json_["lines"].push_back({{"name", name},
                                  {"archive", holder.input.path()},
                                  {"old_seconds", old_seconds},
                                  {"new_seconds", copy.seconds},
                                  {"rate", copy.fresh.rate},
                                  {"gain_db", copy.loudness.value_or(dubbing::LoudnessChange{}).decibels},
                                  {"much_longer", dubbing::is_much_longer(copy.seconds, old_seconds)},
                                  {"same_audio", copy.is_unedited},
                                  {"curve", curve},
                                  {"curve_archives", std::move(homes)}});
        json_["lines"].back().update(dubbing::take_json(take));
        warn_if_shadowed(holder, old.line);
    }

    void warn_if_shadowed(const OpenArchive& holder, AssetId sound) {
        for (const OpenArchive& other : game_.companions) {
            if (other.has_curve(sound) && loads_before(other.input.path(), holder.input.path())) {
                job_.add(rules::shadowed.in({holder.input.path()},
                                            "the game finds the old curve for {} in {} before the new one",
                                            in_quotes(holder.sound_names.label(sound)), printable(other.input.path())));
            }
        }
    }

    [[nodiscard]] std::string what_was_done() const {
        return fmt::format("{} {} in {}.", is_dry_run_ ? "Would dub" : "Dubbed", counted(rows_.size() - 1, "line"),
                           counted(touched_.size(), "archive")) +
               dubbing::outcome_text(job_, used_) + headed_list("Much longer than the original:", longer_) +
               headed_list("The game's own audio, encoded again at some loss; remove these from the takes:",
                           unedited_) +
               headed_list(
                   "Sound effects, so they get no lip-sync. `troupe lipsync ARCHIVE --select NAME -o OUT` adds it:",
                   effects_);
    }

    std::string what_was_not_used() {
        const auto name_of_line = [&](AssetId line) { return game_.voices.names().label(line); };
        return dubbing::report_unused(job_, plan_.choice, game_.script, name_of_line) +
               headed_list("The game's own audio, so left as it is:",
                           job_.request.verb == Verb::dub ? unchanged_ : std::vector<std::string>());
    }

    /// Lists the lines that this run leaves as they are, and returns the others.
    std::set<AssetId> list_undubbed(std::string& text) {
        std::set<AssetId> undubbed;
        std::set<AssetId> done;
        for (const Voice& voice : game_.voices.all()) {
            const dubbing::Line& line = *game_.script.find(voice.line);
            done.insert(voice.line);
            if (line.kind != dubbing::LineKind::effect && !dubbed_.contains(voice.sound) &&
                !plan_.choice.kept.contains(line.id)) {
                undubbed.insert(voice.line);
                json_["undubbed"].push_back({{"name", game_.voices.label_of(voice)},
                                             {"id", line.code},
                                             {"archive", archives_[voice.archive].input.path()}});
            }
        }
        std::vector<std::string> names;
        for (const AssetId line : undubbed) {
            names.push_back(game_.voices.names().label(line));
            done.erase(line);
        }
        std::sort(names.begin(), names.end());
        text +=
            names.empty()
                ? "No voice line is left undubbed.\n"
                : headed_list(fmt::format("Still undubbed after this run, {}:", counted(names.size(), "line")), names);
        return done;
    }

    std::string what_it_rests_on() {
        std::vector<std::string> films;
        for (const Input& file : game_.files) {
            if (extension_of(file.path()) == "bik") {
                films.push_back(file.place());
                json_["films"].push_back(file.path());
            }
        }
        const std::string_view reach =
            "troupe can't dub films. Make a .BIK with RAD Video Tools, and add it with `troupe put`";
        return fmt::format(
            "{}{}{}", lacks_lip_sync_ ? "Scooby-Doo has no lip-sync, so only the sounds are replaced there.\n" : "",
            has_cutscene_ ? fmt::format("{} Its lips move as before.\n", cutscene_evidence) : "",
            films.empty() ? fmt::format("{}.\n", reach)
                          : headed_list(fmt::format("{}. These stay as they are:", reach), films));
    }

    void write_page(const dubbing::DubProgress& progress, Findings other_findings) {
        std::map<AssetId, Voice> heard;
        dubbing::ReviewPage page{game_.script, progress, used_, std::move(other_findings)};
        for (const Voice& voice : game_.voices.all()) {
            if (dubbed_.contains(voice.sound)) {
                heard.emplace(voice.line, voice);
                page.dubbed.insert(voice.line);
            }
        }
        page.old_audio = [&](const dubbing::Line& line) {
            return decoded_if_possible(
                *(heard.contains(line.id) ? heard.at(line.id) : game_.voices.first_of(line.id)).sound);
        };
        page.new_audio = [&](const dubbing::Line& line) {
            return decoded_if_possible(*dubbed_.at(heard.at(line.id).sound));
        };
        dubbing::write_review_page(job_, page);
    }

    Job& job_;
    const DubGame& game_;
    const DubPlan& plan_;
    std::span<const OpenArchive> archives_ = game_.voices.archives();
    bool is_dry_run_ = job_.options.has(option::dry_run);
    bool lacks_lip_sync_ = false;
    bool has_cutscene_ = false;
    std::vector<std::vector<std::string>> rows_{{"line", "archive", "old s", "new s", "Hz", "curve", "take"}};
    std::vector<dubbing::UsedTake> used_;
    std::vector<std::string> longer_;
    std::vector<std::string> unedited_;
    std::vector<std::string> unchanged_;
    std::vector<std::string> effects_;
    std::map<const Sound*, const Sound*> dubbed_; ///< The new sound for each old one, from this run or the mod.
    std::set<std::size_t> touched_;
    Json json_{
        {"dry_run", is_dry_run_}, {"lines", Json::array()}, {"undubbed", Json::array()}, {"films", Json::array()}};
};

} // namespace

void report_dub(Job& job, const DubGame& game, const DubPlan& plan, const DubSettings& settings) {
    DubSummary(job, game, plan).write(settings);
}

} // namespace troupe::evilengine::verbs
