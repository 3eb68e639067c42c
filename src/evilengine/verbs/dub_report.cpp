#include "core/text/unicode.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/verbs/dub_plan.hpp"

namespace troupe::evilengine::verbs {
namespace {

/// A talk box may move on before such a take has ended.
bool is_much_longer(const DubbedLine& line) {
    constexpr double ratio = 1.3;
    constexpr double seconds = 0.5;
    return line.fresh.seconds() > std::max(line.old->seconds() * ratio, line.old->seconds() + seconds);
}

/// Names as a wrapped, indented list. A whole game has thousands, which only the JSON lists in full.
std::string name_list(std::vector<std::string> names) {
    constexpr std::size_t most_listed = 200;
    constexpr std::size_t width = 100;
    if (const std::size_t count = names.size(); count > most_listed) {
        names.resize(most_listed);
        names.push_back(fmt::format("and {} more (--json lists all)", count - most_listed));
    }
    std::string text;
    std::size_t column = 0;
    for (const std::string& name : names) {
        const std::string word = printable(name) + (&name == &names.back() ? "" : ",");
        const bool breaks = column == 0 || column + 1 + display_width(word) > width;
        text += breaks ? (text.empty() ? "  " : "\n  ") : " ";
        text += word;
        column = (breaks ? 2 : column + 1) + display_width(word);
    }
    return text + '\n';
}

class DubReport {
public:
    DubReport(Job& job, std::span<const OpenArchive> archives, const Edits& edits)
        : job_(job), archives_(archives), edits_(edits) {}

    void add(const DubTake& take) {
        const std::string& path = take.file.path();
        if (!take.error.empty()) {
            const std::string cause = cause_in(take.error, take.file);
            job_.add(rules::skipped_take.in({path}, "{}", "skipped: " + cause));
            skipped_.push_back({{"take", path}, {"cause", cause}});
        } else if (take.is_silent &&
                   std::any_of(take.lines.begin(), take.lines.end(), std::mem_fn(&DubbedLine::is_speech))) {
            job_.add(rules::silent.in({path}, "the mouth never opens for this take"));
        }
        for (const DubbedLine& line : take.lines) {
            if (!line.is_left_alone) {
                add_line(take, line);
            }
        }
    }

    void finish() {
        std::string& text = job_.report.text;
        text += rows_.size() > 1 ? format_table(rows_, 0) + '\n' : "";
        text += fmt::format("{} {} in {}.{}\n", is_dry_run_ ? "Would dub" : "Dubbed", counted(lines_.size(), "line"),
                            counted(touched_.size(), "archive"), is_dry_run_ ? " Nothing was written." : "");
        text += skipped_.empty() ? "" : fmt::format("Skipped {}.\n", counted(skipped_.size(), "file"));
        text += longer_.empty() ? ""
                                : "Much longer than the original, so the game may cut them off:\n" + name_list(longer_);
        text += unedited_.empty() ? ""
                                  : "The game's own audio, encoded again at some loss; remove these from the takes:\n" +
                                        name_list(unedited_);
        text +=
            effects_.empty()
                ? ""
                : "Sound effects, so they get no lip-sync. `troupe lipsync ARCHIVE --select NAME -o OUT` adds it:\n" +
                      name_list(effects_);
        Json undubbed = list_undubbed();
        text += lacks_lip_sync_ ? "Scooby-Doo has no lip-sync, so only the sounds are replaced there.\n" : "";
        text += "troupe can't dub speech inside cutscenes and movies, so that stays as it is.\n";
        job_.report.json.update({{"dry_run", is_dry_run_},
                                 {"lines", std::move(lines_)},
                                 {"skipped", std::move(skipped_)},
                                 {"undubbed", std::move(undubbed)}});
    }

private:
    void add_line(const DubTake& take, const DubbedLine& line) {
        const OpenArchive& holder = archives_[line.archive];
        const AssetId id = line.old->id;
        const std::string name = holder.sound_names.label(id);
        if (!line.is_unedited) {
            dubbed_.insert(line.old);
        }
        touched_.insert(line.archive);

        std::string_view curve = "none";
        std::vector<std::string> elsewhere;
        Json homes = Json::array();
        for (const std::size_t home :
             line.is_speech ? edits_.curve_homes(line.archive, id) : std::vector<std::size_t>()) {
            curve = archives_[home].has_curve(id) ? "replaced" : "added";
            touched_.insert(home);
            homes.push_back(archives_[home].input.path());
            if (home != line.archive) {
                elsewhere.push_back(archives_[home].place());
            }
        }
        lacks_lip_sync_ = lacks_lip_sync_ || holder.archive.game == Game::scooby;

        rows_.push_back(
            {name, holder.place(), fmt::format("{:.2f}", line.old->seconds()),
             fmt::format("{:.2f}", line.fresh.seconds()), std::to_string(line.fresh.rate),
             std::string(curve) + (elsewhere.empty() ? "" : " in " + joined(elsewhere, ", ")),
             take.file.path() + (line.loudness ? fmt::format(" ({:+.1f} dB)", line.loudness->decibels) : "")});
        lines_.push_back({{"name", name},
                          {"id", format_id(id)},
                          {"archive", holder.input.path()},
                          {"take", take.file.path()},
                          {"old_seconds", line.old->seconds()},
                          {"new_seconds", line.fresh.seconds()},
                          {"rate", line.fresh.rate},
                          {"gain_db", line.loudness.value_or(LoudnessChange{}).decibels},
                          {"much_longer", is_much_longer(line)},
                          {"same_audio", line.is_unedited},
                          {"curve", curve},
                          {"curve_archives", std::move(homes)}});
        warn_if_shadowed(holder, id);
        if (&line == &take.lines.front()) {
            remark_on(take, line, name);
        }
    }

    void warn_if_shadowed(const OpenArchive& holder, AssetId sound) {
        for (const OpenArchive& other : companions_) {
            if (other.has_curve(sound) && loads_before(other.input.path(), holder.input.path())) {
                job_.add(rules::shadowed.in({holder.input.path()},
                                            "the game finds the old curve for {} in {} before the new one",
                                            in_quotes(holder.sound_names.label(sound)), printable(other.input.path())));
            }
        }
    }

    void remark_on(const DubTake& take, const DubbedLine& line, const std::string& name) {
        if (is_much_longer(line)) {
            longer_.push_back(
                fmt::format("{} ({:.1f} s, was {:.1f} s)", name, line.fresh.seconds(), line.old->seconds()));
        }
        if (!line.is_speech && archives_[line.archive].archive.game != Game::scooby) {
            effects_.push_back(name);
        }
        if (line.is_unedited) {
            unedited_.push_back(name);
        }
        if (line.loudness && line.loudness->held_back) {
            job_.add(rules::quieter.in({take.file.path()},
                                       "it stays quieter than the old line, since more gain would clip it"));
        }
    }

    /// The voice lines that this run leaves as they are: sounds with a curve or a subtitle, or that seem spoken.
    Json list_undubbed() {
        const Subtitles subtitles = subtitles_of(archives_, companions_);
        std::set<AssetId> spoken;
        for (const OpenArchive& archive : archives_) {
            for (const auto& curve : archive.curve_frames) {
                spoken.insert(curve.first);
            }
        }
        Json list = Json::array();
        std::set<std::string> names;
        for (std::size_t i = 0; i < archives_.size(); ++i) {
            const OpenArchive& archive = archives_[i];
            for (const Sound& sound : archive.sounds) {
                const bool is_line = spoken.contains(sound.id) || subtitles.contains(sound.id) || seems_spoken(sound);
                if (is_line && sound.data && !dubbed_.contains(&sound) && !edits_.is_dubbed_in_mod(i, sound)) {
                    const std::string name = archive.sound_names.label(sound.id);
                    names.insert(name);
                    list.push_back({{"name", name}, {"id", format_id(sound.id)}, {"archive", archive.input.path()}});
                }
            }
        }
        job_.report.text += names.empty()
                                ? "No voice line is left undubbed.\n"
                                : fmt::format("Still undubbed after this run, {}:\n{}", counted(names.size(), "line"),
                                              name_list({names.begin(), names.end()}));
        return list;
    }

    Job& job_;
    std::span<const OpenArchive> archives_;
    const Edits& edits_;
    std::vector<OpenArchive> companions_ = open_companions(job_, archives_);
    bool is_dry_run_ = job_.options.has(option::dry_run);
    bool lacks_lip_sync_ = false;
    std::vector<std::vector<std::string>> rows_{{"line", "archive", "old s", "new s", "Hz", "curve", "take"}};
    std::vector<std::string> longer_;
    std::vector<std::string> unedited_;
    std::vector<std::string> effects_;
    std::set<const Sound*> dubbed_;
    std::set<std::size_t> touched_;
    Json lines_ = Json::array();
    Json skipped_ = Json::array();
};

} // namespace

void report_dub(Job& job, std::span<const OpenArchive> archives, std::span<const DubTake> takes, const Edits& edits) {
    DubReport report(job, archives, edits);
    for (const DubTake& take : takes) {
        report.add(take);
    }
    report.finish();
}

} // namespace troupe::evilengine::verbs
