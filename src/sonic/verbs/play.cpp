#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {
namespace {

/// The one cue of `--face`, `--gameplay` or a planned line is called `face`, whoever plays it.
void rename_to_face(Take& take) {
    for (Channel& channel : take.channels) {
        channel.name.replace(0, channel.name.find('/'), "face");
    }
    for (Cue& cue : take.cues) {
        cue.target = "face";
    }
}

FaceLine line_to_play(const Job& job, const Input& input) {
    const std::vector<FaceLine> lines = selected_lines(job, input);
    if (lines.size() != 1) {
        fail_usage("{} has {}; pick one with --select", input.path(), counted(lines.size(), "voice"));
    }
    return lines.front();
}

CueSheet sheet_of_line(const Job& job, const Input& input) {
    const FaceLine line = line_to_play(job, input);
    return {.cues = {{.character = job.options.get(option::character).value_or(line.character),
                      .call = Call::steps,
                      .steps = line.plan.steps}}};
}

/// A dub's folder holds all of its voices, and the one of the line is meant.
std::vector<File> voices_to_show(const Job& job, std::span<const Input> files) {
    const bool is_dub = files.size() == 1 && files.front().format == dub_data_format;
    std::vector<File> voices;
    for (const Input& voice : job.inputs_of({"audio"})) {
        if (!is_dub || voice.in_folder.empty()) {
            voices.push_back(voice);
        }
    }
    if (is_dub && voices.empty() && !files.front().in_folder.empty()) {
        if (const std::optional<File> own = voice_beside(job, files.front(), line_to_play(job, files.front()).name)) {
            voices.push_back(*own);
        }
    }
    return voices;
}

/// Shows the voice beside the mouth, tick for tick.
void add_voice(Take& take, const Voice& voice) {
    if (take.rate != event_rate) {
        fail_usage("a voice is compared with cutscene faces, at 30 ticks a second, not with gameplay");
    }
    take.channels.push_back(voice_channel(voice, take.ticks));
}

Take play_sheet(Job& job, CueSheet sheet, const FaceTable& table, std::string_view source) {
    sheet.seed = job.options.get(option::seed).value_or(sheet.seed);
    if (const std::optional<std::uint32_t> ticks = job.options.get(option::ticks)) {
        sheet.ticks = *ticks;
    }
    Take take = within(source, [&] { return sonic::play(sheet, table, job.options.has(option::state)); });
    Findings findings = sonic::check(sheet, table);
    for (Finding& finding : findings) {
        finding.place.pointer = source.starts_with("--") ? "" : finding.place.pointer;
    }
    job.add_findings(std::move(findings), source);
    return take;
}

} // namespace

Take play(Job& job) {
    const std::vector<Input> tables = job.inputs_of({table_format, program_format});
    const FaceTable table = tables.empty() ? table_option(job) : load_table(tables.front());
    const std::vector<Input> files = job.inputs_of({cues_format, lines_format, dub_data_format});
    const std::vector<File> voices = voices_to_show(job, files);
    const std::optional<CueSheet> typed = cue_options(job);
    if (files.size() + (typed ? 1 : 0) != 1 || voices.size() > 1) {
        fail_usage(
            "play takes one of --face STRING, --gameplay ID, a cue sheet or a planned line, and at most one voice");
    }
    job.leave_out(job.inputs_of({model_format, motion_format}));
    const Voice voice = voices.empty() ? Voice{} : load_voice(job, voices.front());
    if (!typed && files.front().format == cues_format) {
        Take take = play_sheet(job, load_cues(files.front()), table, files.front().path());
        if (!voices.empty()) {
            add_voice(take, voice);
        }
        return take;
    }

    CueSheet sheet = typed ? *typed : sheet_of_line(job, files.front());
    const Character character = sheet.cues.front().character;
    const std::string source = !typed ? files.front().path() : job.options.has(option::face) ? "--face" : "--gameplay";
    if (!voices.empty()) {
        const std::size_t face_ticks = within(source, [&] { return play_alone(sheet.cues.front(), table).size(); });
        sheet.ticks = static_cast<std::uint32_t>(std::max(face_ticks, voice.openings.size()));
    }
    Take take = play_sheet(job, std::move(sheet), table, source);
    rename_to_face(take);
    if (!voices.empty() && !job.options.has(option::state)) {
        take.channels.push_back(mouth_channel("face/mouth", poses_in(take, "face"), character, take.ticks));
    }
    if (!voices.empty()) {
        add_voice(take, voice);
    }
    return take;
}

} // namespace troupe::sonic::verbs
