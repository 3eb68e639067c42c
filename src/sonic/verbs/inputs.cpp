#include "sonic/verbs/inputs.hpp"

#include "core/findings.hpp"
#include "core/paths.hpp"
#include "job/mouth_options.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/head.hpp"
#include "sonic/verbs/dub/verbs.hpp"
#include "sonic/verbs/textures.hpp"

namespace troupe::sonic::verbs {
namespace {

template <class Parse> auto parse_input(const Input& input, Parse parse) {
    return within(input.path(), [&] {
        const Json json = read_json(input);
        return parse(JsonView(json));
    });
}

std::size_t gameplay_animation(std::string_view text) {
    if (const Trigger* trigger = find_named(triggers, text)) {
        return trigger->value;
    }
    try {
        return parse_animation(text);
    } catch (const Error& error) {
        fail_usage("--gameplay: {}, or one of {}", error.what(), joined(names_in(triggers), ", "));
    }
}

/// The one file of a format, if there is any.
std::optional<Input> only(std::span<const Input> files, std::string_view format) {
    std::optional<Input> found;
    for (const Input& file : files) {
        if (file.format == format && found && found->path() != file.path()) {
            fail_usage("{} and {} are both {} files, but a head has one", found->path(), file.path(), format);
        }
        found = file.format == format ? file : found;
    }
    return found;
}

} // namespace

Model load_model(const Input& input) {
    return input.is_json ? parse_input(input, model_from_json) : read_model(input);
}

Motion load_motion(const Input& input) {
    return input.is_json ? parse_input(input, motion_from_json) : read_motion(input);
}

FaceTable load_table(const Input& input, const FaceTable& base) {
    if (input.is_json || extension_of(input.path()) == "json") {
        return parse_input(input, [&](const JsonView& json) { return table_from_json(json, base); });
    }
    return read_face_table(input);
}

CueSheet load_cues(const Input& input) {
    return parse_input(input, cues_from_json);
}

std::vector<FaceLine> load_lines(const Input& input) {
    return parse_input(input, lines_from_json);
}

FaceTable table_option(const Job& job) {
    const std::optional<std::string> path = job.options.get(option::table);
    return path ? load_table(job.open(*path)) : stock_table();
}

Character option::parse_character(std::string_view text) {
    return select_named(characters(), text, "character").value;
}

std::optional<CueSheet> cue_options(const Job& job) {
    const std::optional<std::string> face = job.options.get(option::face);
    const std::optional<std::string> gameplay = job.options.get(option::gameplay);
    if (!face && !gameplay) {
        return std::nullopt;
    }
    FaceCue cue{.character = job.options.get(option::character).value_or(Character::sonic)};
    if (!gameplay) {
        cue.string = face.value_or("");
        return CueSheet{.cues = {cue}};
    }
    if (face && !gameplay->empty()) {
        fail_usage("give --face or --gameplay an animation, not both; a cue sheet plays the two together");
    }
    cue.call = Call::change;
    cue.animation = gameplay_animation(face.value_or(*gameplay));
    return CueSheet{.rate = gameplay_rate, .cues = {cue}};
}

Findings check_options_sheet(const Job& job, const CueSheet& sheet, const FaceTable& table) {
    Findings findings;
    add_at(findings, sonic::check(sheet, table), {.file = job.options.has(option::face) ? "--face" : "--gameplay"});
    return findings;
}

std::optional<Input> partner_of(const Job& job, const Input& half) {
    const std::string_view format = half.format == model_format ? motion_format : model_format;
    for (const std::string& extension : {std::string(format), upper_case(format)}) {
        if (const std::optional<File> file = job.files.find(with_extension(half.path(), extension))) {
            return job.identify(*file);
        }
    }
    return std::nullopt;
}

Head load_head(const Job& job, std::span<const Input> files) {
    std::optional<Input> model = only(files, model_format);
    std::optional<Input> motion = only(files, motion_format);
    // Beside a head of the user's own, a game's folder gives only its textures and pupils.
    if (const std::optional<Input> program = only(files, program_format);
        program && (program->in_folder.empty() || !(model && (motion || partner_of(job, *model))))) {
        Head head = read_head(*program, job.options.get(option::character).value_or(Character::sonic));
        return {model ? load_model(*model) : head.model, motion ? load_motion(*motion) : head.motion};
    }
    if (!model && motion) {
        model = partner_of(job, *motion);
    }
    if (!model) {
        fail_usage("a head's .sa1mdl is missing; give it as another input, or keep it beside the .saanim under the "
                   "same name");
    }
    Head head{load_model(*model)};
    if (motion) {
        head.motion = load_motion(*motion);
        within(motion->path(), [&] { require_fit(head); });
    } else if (const std::optional<Input> beside = partner_of(job, *model)) {
        if (Motion found = load_motion(*beside); expression_count(found) > 0) {
            head.motion = std::move(found);
            within(beside->path(), [&] { require_fit(head); });
        }
    }
    return head;
}

Head head_of_job(const Job& job) {
    return load_head(job, head_files(job));
}

Voice load_voice(const Job& job, const File& recording) {
    return voice_from(analyse_voice(recording, lipsync::settings_from(job.options)));
}

std::optional<File> voice_beside(const Job& job, const Input& owner, std::string_view name) {
    const std::optional<std::string> path = name.empty() ? std::nullopt : path_inside(folder_of(owner.path()), name);
    return path ? job.files.find(*path) : std::nullopt;
}

std::vector<FaceLine> selected_lines(const Job& job, const Input& input) {
    std::vector<FaceLine> lines = input.format == dub_data_format ? dubbed_lines(job, input) : load_lines(input);
    if (!job.options.has(option::select)) {
        return lines;
    }
    std::vector<FaceLine> selected;
    for (const std::string& name : job.options.all(option::select)) {
        const std::optional<std::uint16_t> id = voice_id_of(name);
        const auto by_id = std::find_if(lines.begin(), lines.end(), [&](const FaceLine& line) {
            return (id && line.voice_id == id) || equal_ignoring_case(stem_of(line.name), name);
        });
        selected.push_back(by_id != lines.end() ? *by_id : select_named(lines, name, "voice"));
    }
    return selected;
}

Channel voice_channel(const Voice& voice, std::size_t ticks) {
    Channel channel{.name = "voice/opening", .values = voice.openings};
    channel.values.resize(ticks);
    return channel;
}

Channel mouth_channel(std::string name, std::span<const Pose> poses, Character character, std::size_t ticks) {
    Channel channel{.name = std::move(name)};
    for (const Pose& pose : poses) {
        channel.values.push_back(mouth_opening(character, pose));
    }
    channel.values.resize(ticks);
    return channel;
}

} // namespace troupe::sonic::verbs
