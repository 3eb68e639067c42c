#include "core/paths.hpp"
#include "job/mouth_options.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/rules.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/outputs.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {
namespace {

PlanSettings plan_settings(Job& job) {
    const PlanSettings settings{.character = job.options.get(option::character).value_or(Character::sonic),
                                .mood = job.options.value(option::mood),
                                .curve = lipsync::settings_from(job.options)};
    if (settings.character == Character::big && settings.mood != Mood::neutral) {
        job.add(rules::no_mood.in({"--mood"}, "Big has no angry or happy expressions, so he speaks neutrally"));
    }
    return settings;
}

/// Says what was planned for a single voice, and plots both mouths against it.
void report_line(Job& job, const FaceLine& line, const Voice& voice, const FaceTable& table) {
    const FacePlan& plan = line.plan;
    job.report.text += fmt::format("{}: {} ms, with speech for {} of {} ticks\n", printable(line.name),
                                   line.milliseconds, plan.speech_ticks, plan.voice_ticks);
    std::vector<std::pair<std::string, std::vector<Pose>>> played;
    const auto add = [&](const std::string& name, const FaceCue& cue, std::int64_t ticks, std::string_view text) {
        played.emplace_back(name, play_alone(cue, table));
        const float r = correlation(voice, played.back().second, line.character);
        job.report.text +=
            fmt::format("  {:<6} {:>4} ticks, follows the voice {:5.2f} of 1  {}\n", name, ticks, r, text);
        job.report.json["fit"].update({{name + "_ticks", ticks}, {name + "_r", r}});
    };
    add("string", {.character = line.character, .string = plan.string}, plan.string_fit.ticks, plan.string);
    add("steps", {.character = line.character, .call = Call::steps, .steps = plan.steps}, plan.steps_fit.ticks,
        format_steps(plan.steps));
    if (const std::optional<std::string> given = job.options.get(option::face)) {
        within("--face", [&] {
            add("given", {.character = line.character, .string = *given}, string_ticks(*given, table),
                printable(*given));
        });
    }

    Take take{.rate = event_rate, .ticks = voice.openings.size()};
    for (const auto& face : played) {
        take.ticks = std::max(take.ticks, face.second.size());
    }
    take.channels.push_back(voice_channel(voice, take.ticks));
    for (const auto& [name, poses] : played) {
        take.channels.push_back(mouth_channel(name + "/mouth", poses, line.character, take.ticks));
    }
    if (job.request.output.empty() || job.target == "svg") {
        job.report.take = std::move(take);
    }
}

void report_findings(Job& job, std::span<const Input> voices, std::span<const FaceLine> lines, const FaceTable& table) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].plan.speech_ticks == 0) {
            job.add(rules::silent_voice.in({voices[i].path()}, "no speech was heard, so the mouth stays shut"));
        }
    }
    Findings findings = check_lines(lines, table);
    for (Finding& finding : findings) {
        finding.place = {};
    }
    job.add_findings(std::move(findings), job.request.inputs.front());
}

struct Planned {
    FaceTable table;
    std::vector<FaceLine> lines;
    bool as_list = false;
};

Planned plan_voices(Job& job) {
    const std::vector<Input> voices = job.inputs_of({"audio"});
    const bool as_list = voices.size() > 1 || !voices.front().in_folder.empty();
    if (as_list && job.options.has(option::face)) {
        fail_usage("--face is compared with one voice, not with several");
    }
    const FaceTable table = table_option(job);
    const PlanSettings settings = plan_settings(job);

    std::vector<FaceLine> lines(voices.size());
    Voice single;
    job.in_parallel("Planning faces", voices.size(), [&](std::size_t i) {
        const Input& input = voices[i];
        const lipsync::Speech speech = analyse_voice(input, settings.curve);
        lines[i] = {input.place(), voice_id_of(input.path()), milliseconds_of(input), settings.character,
                    plan_face(speech, settings, table)};
        if (!as_list) {
            single = voice_from(speech);
        }
    });

    job.report.json = to_json(lines, as_list);
    job.report.json.erase("schema");
    if (as_list) {
        job.report.text += lines_table(lines);
    } else {
        report_line(job, lines.front(), single, table);
    }
    report_findings(job, voices, lines, table);
    return {table, std::move(lines), as_list};
}

} // namespace

void plan_faces(Job& job) {
    const Planned planned = plan_voices(job);
    job.leave_out(job.inputs_of({model_format, motion_format, program_format}));
    if (job.target == "svg" && !job.report.take) {
        job.fail_target("several voices", ".h, .json or .csv");
    }
    if (!job.request.output.empty() && !job.report.take) {
        write_lines(job, planned.lines, planned.as_list);
    }
}

void animate_head(Job& job) {
    const Planned planned = plan_voices(job);
    write_head_scene(job, head_of_job(job), line_clips(planned.lines, planned.table));
}

} // namespace troupe::sonic::verbs
