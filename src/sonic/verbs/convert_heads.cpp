#include "core/paths.hpp"
#include "scene/gltf/gltf.hpp"
#include "sonic/engine.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/head.hpp"
#include "sonic/mod/mod.hpp"
#include "sonic/rules.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/outputs.hpp"
#include "sonic/verbs/textures.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {
namespace {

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
    const Character character = job.options.get(option::character).value_or(sheet.cues.front().character);
    return within(name, [&] {
        return std::vector<FaceClip>{{name, sheet.rate, poses_in(sonic::play(sheet, table), info_of(character).name)}};
    });
}

void report_sculpting(Job& job, const Sculpting& sculpting, bool model, const Input& source) {
    job.add_findings(sculpting.findings, source.path());
    job.report.json["moved"] = Json::array();
    job.report.text += sculpting.has_pupils ? "the pupils belong to the body, so they stay as they were\n" : "";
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
        job.add(
            rules::other_half.advising(fmt::format("Convert it again, to a .{}.", model ? motion_format : model_format))
                .in({source.path()}, "{}",
                    model ? "expressions changed too, and they belong to the motion"
                          : "nodes without expressions changed too, and their points belong to the model"));
    }
}

Sculpting sculpt(const Job& job, Head& head, const Input& source) {
    if (head.motion.nodes.empty()) {
        fail_usage("the head's .saanim is missing; give it as --base, with its .sa1mdl as another input");
    }
    const scene::Scene scene = scene::read_gltf(source, job.files);
    const float tolerance = job.options.value(option::tolerance);
    return within(source.path(), [&] { return apply_scene(head, scene, tolerance); });
}

} // namespace

void export_head(Job& job) {
    // A game's folder brings files of every kind, but one that is named must be of use.
    for (const Input& input : job.inputs) {
        if (input.in_folder.empty() &&
            (input.format.empty() || find_named(engine().formats, input.format) == nullptr)) {
            job.leave_out(std::span(&input, 1));
        }
    }
    const Head head = head_of_job(job);
    const FaceTable table = table_option(job);
    std::vector<FaceClip> clips;
    const auto add = [&](const std::vector<FaceClip>& more) { clips.insert(clips.end(), more.begin(), more.end()); };
    if (const std::optional<CueSheet> typed = cue_options(job)) {
        add(sheet_clips(*typed, job.options.get(option::face).value_or("gameplay"), job, table));
        job.add_findings(check_options_sheet(job, *typed, table), {});
    }
    for (const Input& input : job.inputs_of({cues_format, lines_format, dub_data_format})) {
        if (is_in_installed_mod(input)) {
            continue;
        }
        add(input.format == cues_format ? sheet_clips(load_cues(input), stem_of(input.path()), job, table)
                                        : line_clips(selected_lines(job, input), table));
    }
    if (!clips.empty() && expression_count(head.motion) == 0) {
        fail_usage("the model has no expressions to play; give its .saanim as another input");
    }
    write_head_scene(job, head, clips.empty() ? table_clips(table, expression_count(head.motion)) : clips);
}

void import_head(Job& job) {
    const Input source = job.inputs_of({"gltf"}).front();
    const bool model = wants_model(job, job.base.value());
    const bool motion_alone = !model && job.base->format == motion_format && !partner_of(job, *job.base) &&
                              job.inputs_of({model_format, program_format}).empty();
    Head head = motion_alone ? Head{.motion = load_motion(*job.base)} : head_of_job(job);
    report_sculpting(job, sculpt(job, head, source), model, source);
    write_half(job, head, model);
}

void write_mod(Job& job) {
    const std::optional<Character> character = job.options.get(option::character);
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
    const auto existing = [&](const std::string& path) { return job.files.find(join_path(folder, path)); };
    for (Output& file : head_mod(std::move(head), *character, named ? name : "Event head", existing)) {
        job.write(join_path(folder, file.path), std::move(file.bytes));
    }
}

void convert_half(Job& job) {
    const Input& input = job.inputs.front();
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

void export_half(Job& job) {
    write_half(job, head_of_job(job), job.target == model_format);
}

} // namespace troupe::sonic::verbs
