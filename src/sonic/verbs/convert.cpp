#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "scene/gltf/gltf.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/head.hpp"
#include "sonic/mod/mod.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/outputs.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {
namespace {

/// In the game's units, in which a head is about 6 wide: far above rounding, and far below what an eye sees.
constexpr double usual_tolerance = 1e-4;

Head head_of_job(const Job& job) {
    std::vector<Input> files = job.inputs;
    if (job.base) {
        files.insert(files.begin(), *job.base);
    }
    return load_head(job, files);
}

template <class Document> void write_document(Job& job, const Document& document, Bytes (*write)(const Document&)) {
    job.write(job.target == "json" ? write_json(to_json(document)) : write(document));
}

/// Whether the output is the model or the motion. JSON takes the format of `like`.
bool wants_model(const Job& job, const Input& like) {
    const bool is_half = like.format == model_format || like.format == motion_format;
    if (job.target != model_format && job.target != motion_format && !(job.target == "json" && is_half)) {
        job.fail_target("a head", ".sa1mdl, .saanim, .glb, .gltf or, with --to mod, a mod's folder");
    }
    return (job.target == "json" ? like.format : job.target) == model_format;
}

void write_half(Job& job, const Head& head, bool model) {
    model ? write_document(job, head.model, write_model) : write_document(job, head.motion, write_motion);
}

std::vector<FaceClip> sheet_clips(const CueSheet& sheet, const std::string& name, const Job& job,
                                  const FaceTable& table) {
    if (sheet.cues.empty()) {
        return {};
    }
    const Character character = character_option(job).value_or(sheet.cues.front().character);
    return within(name, [&] {
        return std::vector<FaceClip>{{name, sheet.rate, poses_in(sonic::play(sheet, table), info_of(character).name)}};
    });
}

void export_head(Job& job) {
    const Head head = head_of_job(job);
    const FaceTable table = table_option(job);
    std::vector<FaceClip> clips;
    const auto add = [&](const std::vector<FaceClip>& more) { clips.insert(clips.end(), more.begin(), more.end()); };
    if (const std::optional<CueSheet> typed = cue_options(job)) {
        add(sheet_clips(*typed, job.options.text("face").value_or("gameplay"), job, table));
        job.add_findings(check_options_sheet(job, *typed, table), {});
    }
    for (const Input& input : job.inputs_of({cues_format, lines_format})) {
        add(input.format == cues_format ? sheet_clips(load_cues(input), stem_of(input.path()), job, table)
                                        : line_clips(selected_lines(job, load_lines(input)), table));
    }
    if (!clips.empty() && expression_count(head.motion) == 0) {
        fail_usage("the model has no expressions to play; give its .saanim as another input");
    }
    write_head_scene(job, head, clips.empty() ? table_clips(table, expression_count(head.motion)) : clips);
}

void report_sculpting(Job& job, const Sculpting& sculpting, bool model, const Input& source) {
    job.add_findings(sculpting.findings, source.path());
    job.report.json["moved"] = Json::array();
    if (model) {
        job.report.text +=
            fmt::format("{} moved in nodes without expressions\n", counted(sculpting.moved_in_model, "point"));
    } else if (sculpting.moved_by_expression.empty()) {
        job.report.text += "no expression changed\n";
    }
    for (const auto& [expression, points] :
         model ? decltype(sculpting.moved_by_expression){} : sculpting.moved_by_expression) {
        job.report.text += fmt::format("expression {}: {} moved\n", expression, counted(points, "point"));
        job.report.json["moved"].push_back({{"expression", expression}, {"points", points}});
    }
    if (model ? !sculpting.moved_by_expression.empty() : sculpting.moved_in_model > 0) {
        job.warn("head.other-half", {source.path()},
                 model ? "expressions changed too, and they belong to the motion"
                       : "nodes without expressions changed too, and their points belong to the model",
                 fmt::format("Convert it again, to a .{}.", model ? motion_format : model_format));
    }
}

Sculpting sculpt(const Job& job, Head& head, const Input& source) {
    if (head.motion.nodes.empty()) {
        fail_usage("the head's .saanim is missing; give it as --base, with its .sa1mdl as another input");
    }
    const scene::Scene scene = scene::read_gltf(source, job.files);
    const auto tolerance = static_cast<float>(job.options.number("tolerance", 0, 1).value_or(usual_tolerance));
    return within(source.path(), [&] { return apply_scene(head, scene, tolerance); });
}

void import_head(Job& job, const Input& source) {
    if (!job.base) {
        fail_usage("shape keys go back into the head that they came from; name its .saanim with --base");
    }
    const bool model = wants_model(job, *job.base);
    const bool motion_alone = !model && job.base->format == motion_format && !partner_of(job, *job.base) &&
                              job.inputs_of({model_format, program_format}).empty();
    Head head = motion_alone ? Head{.motion = load_motion(*job.base)} : head_of_job(job);
    report_sculpting(job, sculpt(job, head, source), model, source);
    write_half(job, head, model);
}

void write_mod(Job& job) {
    const std::optional<Character> character = character_option(job);
    if (!character || job.request.output == "-") {
        fail_usage("a mod needs --character, whose head it replaces, and -o, its folder");
    }
    if (job.target == "ini" && lower_case(name_of_file(job.request.output)) != "mod.ini") {
        fail_usage("the Mod Loader looks for a file named mod.ini; give that, or a folder with --to mod");
    }
    Head head = head_of_job(job);
    for (const Input& source : job.inputs_of({"gltf"})) {
        job.add_findings(sculpt(job, head, source).findings, source.path());
    }
    refuse_errors(sonic::check(head.model));
    refuse_errors(sonic::check(head.motion));
    refuse_errors(check_fit(head.model, head.motion, character));

    std::string folder = job.target == "ini" ? folder_of(job.request.output) : job.request.output;
    while (folder.size() > 1 && folder.ends_with('/')) {
        folder.pop_back();
    }
    const std::string name = name_of_file(folder);
    const bool named = name.find_first_not_of('.') != std::string::npos;
    for (Output& file : head_mod(std::move(head), *character, named ? name : "Event head")) {
        job.write(join_path(folder, file.path), std::move(file.bytes));
    }
}

/// The executable that a table is an edit of: `--base`, or `--table`.
std::optional<Input> patched_program(const Job& job) {
    const std::optional<std::string> table = job.options.text("table");
    return job.base ? job.base : table ? std::optional(job.open(*table)) : std::nullopt;
}

void write_patch(Job& job, const Input& edit) {
    const std::optional<Input> program = patched_program(job);
    if (program && !program->starts_with("MZ")) {
        fail_usage("{}: a patch list is for the PC release, so give its sonic.exe", program->path());
    }
    if (!program) {
        job.warn("face-table.assumed-slots", {edit.path()},
                 "the addresses were worked out from the stock lists' lengths, not read from a game",
                 "Give your own game with --base sonic.exe.");
    }
    const StoredTable stored = program ? read_stored_table(*program) : stock_pc_table();
    const FaceTable edited = load_table(edit, stored.table);
    job.add_findings(check_table(edited), edit.path());
    job.write(to_bytes(within(edit.path(), [&] { return patch_list(stored, edited); })));
    job.report.text +=
        fmt::format("Add the line Codes={} to your mod.ini.\n",
                    job.request.output == "-" ? "codes.lst" : printable(name_of_file(job.request.output)));
}

void convert_table(Job& job, const Input& input) {
    if (job.target == "lst") {
        write_patch(job, input);
    } else if (job.target == "json") {
        job.write(write_json(to_json(load_table(input, job.base ? load_table(*job.base) : table_option(job)))));
    } else {
        job.fail_target("a face table", ".json or .lst");
    }
}

/// A program's JSON is its face table. One without a table lists its heads in full instead.
void convert_program(Job& job, const Input& input) {
    if (job.target != "json") {
        write_half(job, head_of_job(job), wants_model(job, input));
        return;
    }
    const Executable program(input);
    if (const std::optional<StoredTable> stored = find_face_table(program)) {
        job.write(write_json(to_json(stored->table)));
        return;
    }
    Json json = new_document("sonic-heads");
    for (const Character character : heads_in(program)) {
        const Head head = within(input.path(), [&] { return read_head(program, character); });
        json[std::string(info_of(character).name)] = {{"model", to_json(head.model)}, {"motion", to_json(head.motion)}};
    }
    job.write(write_json(json));
}

void convert_half(Job& job, const Input& input) {
    if (job.target != "json" && job.target != input.format) {
        job.fail_target(input.format == model_format ? "a model" : "a motion",
                        fmt::format(".json, .{}, .glb, .gltf or, with --to mod, a mod's folder", input.format));
    }
    // JSON describes all of a file's content, so a base can add only what may have been cut: its layout.
    const auto convert = [&](auto load, auto write) {
        auto document = load(input);
        if (job.base && job.base->format == input.format && document.layout.data_end == 0) {
            document.layout = load(*job.base).layout;
        }
        within(input.path(), [&] { write_document(job, document, write); });
    };
    input.format == model_format ? convert(load_model, write_model) : convert(load_motion, write_motion);
}

/// `file` is the sheet's own, unless options made it.
void write_sheet(Job& job, const CueSheet& sheet, const Input* file) {
    if (job.target == "json") {
        job.write(write_json(to_json(sheet)));
        return;
    }
    if (!is_header(job.target)) {
        job.fail_target("a face string or cue sheet", ".json, .h or, with a head, .glb");
    }
    const FaceTable table = table_option(job);
    const std::string source = file != nullptr ? file->path() : "--face";
    const Findings findings = file != nullptr ? sonic::check(sheet, table) : check_options_sheet(job, sheet, table);
    job.add_findings(findings, source);
    std::vector<FaceLine> lines;
    within(source, [&] {
        refuse_errors(findings);
        for (const FaceCue& cue : sheet.cues) {
            if (cue.call == Call::set || cue.call == Call::steps) {
                lines.push_back(
                    line_of(cue, file != nullptr ? voice_beside(job, *file, cue.voice) : std::nullopt, table));
            }
        }
    });
    write_lines(job, lines, true);
}

void convert_lines(Job& job, const Input& input) {
    const std::vector<FaceLine> lines = selected_lines(job, load_lines(input));
    if (is_header(job.target)) {
        const Findings findings = check_lines(lines, table_option(job));
        within(input.path(), [&] { refuse_errors(findings); });
        job.add_findings(findings, input.path());
    }
    write_lines(job, lines, read_json(input).contains("voices"));
}

void convert_options(Job& job) {
    const std::optional<CueSheet> typed = cue_options(job);
    if (typed && (job.options.has("gameplay") || !typed->cues.front().string.empty())) {
        write_sheet(job, *typed, nullptr);
    } else if (job.target == "json") {
        job.write(write_json(to_json(table_option(job))));
    } else if (const std::optional<std::string> table = job.options.text("table"); table && job.base) {
        convert_table(job, job.open(*table));
    } else {
        job.fail_target("the face table", ".json");
    }
}

void convert_file(Job& job, const Input& input) {
    if (input.format == model_format || input.format == motion_format) {
        convert_half(job, input);
    } else if (input.format == table_format) {
        convert_table(job, input);
    } else if (input.format == program_format) {
        convert_program(job, input);
    } else if (input.format == cues_format) {
        write_sheet(job, load_cues(input), &input);
    } else if (input.format == lines_format) {
        convert_lines(job, input);
    } else {
        fail_usage("{} can't be converted; {}", input.path(),
                   input.format == "audio" ? "lipsync makes a face from a voice" : "info and check read it");
    }
}

} // namespace

void convert(Job& job) {
    const std::vector<Input> scenes = job.inputs_of({"gltf"});
    if (job.target == "mod" || job.target == "ini") {
        write_mod(job);
    } else if (scenes.size() == 1) {
        import_head(job, scenes.front());
    } else if (scene::container_for(job.target)) {
        export_head(job);
    } else if (job.inputs.empty()) {
        convert_options(job);
    } else if (job.inputs.size() == 1) {
        convert_file(job, job.inputs.front());
    } else {
        fail_usage("several inputs make only a .glb, a .gltf or a mod; convert these one at a time");
    }
}

} // namespace troupe::sonic::verbs
