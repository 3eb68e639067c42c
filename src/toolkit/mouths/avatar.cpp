#include "core/paths.hpp"
#include "core/text/lists.hpp"
#include "evilengine/hip/asset_names.hpp"
#include "job/mouth_options.hpp"
#include "lipsync/poses.hpp"
#include "scene/mouth/mouth_clip.hpp"
#include "scene/mouth/speech.hpp"
#include "toolkit/catalogue.hpp"
#include "toolkit/mouths/avatar_rig.hpp"
#include "toolkit/mouths/rows.hpp"
#include "toolkit/mouths/voices.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>

namespace troupe::toolkit {
namespace {

using scene::MouthRig;
using scene::SpokenLine;

constexpr Option<std::string> joined_clip{"clip", "NAME",
                                          "The avatar's clip that the speech joins, in place of a new one"};
constexpr Option<double> start_time{.name = "at",
                                    .unit = "SECONDS",
                                    .help = "The time in the clip at which the speech starts",
                                    .range = {0, limits::audio_seconds},
                                    .usual = "0"};

scene::SpeechTiming timing_of(const Job& job) {
    return {job.options.get(option::fps).value_or(scene::mouth_frame_rate), job.options.value(start_time),
            job.options.get(joined_clip)};
}

scene::GltfDocument open_avatar(const Job& job) {
    return within(job.base->path(), [&] { return scene::open_gltf(*job.base, job.files); });
}

std::vector<SpokenLine> hear_lines(Job& job) {
    lipsync::Settings settings = lipsync::settings_from(job.options);
    settings.style = job.options.get(option::style).value_or(lipsync::Style::natural);
    std::vector<SpokenLine> lines(job.inputs.size());
    job.in_parallel("Moving mouths", lines.size(), [&](std::size_t i) {
        lines[i].poses = within(job.inputs[i].path(), [&] { return lipsync::mouth_poses(job.inputs[i], settings); });
    });

    UniquePaths names;
    std::size_t frames = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        SpokenLine& line = lines[i];
        line.name = stem_of(names.claim(stem_of(job.inputs[i].path()) + ".clip"));
        frames += line.poses.size();
        if (settings.gain > 0 &&
            std::all_of(line.poses.begin(), line.poses.end(), [](const auto& pose) { return pose.jaw == 0; })) {
            warn_of_silence(job, job.inputs[i]);
        }
        // Programs have always been given Heavy Iron's ID of each line, whatever the output.
        job.report.json["curves"].push_back(
            {{"sound", format_id(evilengine::id_for(line.name))}, {"name", line.name}, {"frames", line.poses.size()}});
    }
    job.report.text += fmt::format("{}, {:.2f} s\n", counted(lines.size(), "line"),
                                   static_cast<double>(frames) / scene::mouth_frame_rate);
    return lines;
}

/// Without an output: a plot for a person, and every key for a program such as the Blender add-on.
void show_speech(Job& job, const MouthRig& rig, const SpokenLine& line) {
    const double fps = timing_of(job).fps;
    Take take{.rate = scene::mouth_frame_rate};
    Json keys = Json::array();
    for (const scene::Control& control : rig.controls) {
        Json targets = Json::array();
        for (const scene::Bind& bind : control.binds) {
            targets.push_back({rig.morphs[bind.morph].mesh, bind.target});
        }
        keys.push_back({{"name", control.name}, {"targets", targets}, {"weights", key_values(control, line, fps)}});
        take.channels.push_back({.name = "mouth/" + control.name, .values = key_values(control, line, take.rate)});
    }
    if (rig.jaw) {
        const auto degrees = [&](double rate) {
            std::vector<float> values = key_values(rig.jaw->drive, line, rate);
            std::for_each(values.begin(), values.end(), [](float& value) { value *= scene::widest_jaw_degrees; });
            return values;
        };
        keys.push_back({{"bone", rig.jaw->name}, {"degrees", degrees(fps)}});
        take.channels.push_back({.name = "mouth/" + rig.jaw->name, .unit = "degrees", .values = degrees(take.rate)});
    }
    take.ticks = take.channels.front().values.size();
    job.report.json["fps"] = fps;
    job.report.json["keys"] = std::move(keys);
    job.report.take = std::move(take);
}

void check_avatar_output(Job& job, JsonView model) {
    if (scene::is_vrm_animation(model)) {
        fail_usage("is a VRM animation and no avatar, so the output must be a .vrma file too");
    }
    if (job.target != "vrm") {
        return;
    }
    if (!scene::is_vrm(model)) {
        fail_usage("is no VRM avatar, so the output can't be one; write a .glb file instead");
    }
    job.warn("lipsync.clip-in-vrm", {job.request.output},
             "most VRM programs don't play a clip that is inside an avatar",
             "For them, write a .vrma file, and load it beside the avatar.");
}

void speak_on_avatar(Job& job) {
    if (!job.base && job.target != "vrm") {
        fail_usage("--rig and --clip are for an avatar; give its file with --base");
    }
    if (!job.target.empty() && job.target != "vrm" && !scene::container_for(job.target)) {
        job.fail_target("speech on an avatar", ".glb, .gltf or .vrma");
    }
    if (!job.base) {
        fail_usage("a .vrm file is an avatar, and troupe can't make one. Write a .vrma file, which any VRM avatar "
                   "can play, or give your avatar with --base");
    }
    const scene::SpeechTiming timing = timing_of(job);
    if (job.inputs.size() > 1 && (timing.clip || job.request.output.empty())) {
        fail_usage("{} takes one recording, but there are {}", timing.clip ? "--clip" : "a plot", job.inputs.size());
    }
    scene::GltfDocument model = open_avatar(job);
    const MouthRig rig = within(job.base->path(), [&] {
        check_avatar_output(job, JsonView(model.json));
        return choose_rig(job, JsonView(model.json));
    });
    const std::vector<SpokenLine> lines = hear_lines(job);
    if (job.request.output.empty()) {
        show_speech(job, rig, lines.front());
        return;
    }
    const scene::Container container = scene::container_for(job.target).value_or(scene::Container::glb);
    if (!timing.clip) {
        const std::string& path = job.base->path();
        job.add_findings(
            within(path, [&] { return scene::replaced_clips(JsonView(model.json), path, names_in(lines)); }), path);
    }
    const auto speaking = [&](scene::GltfDocument avatar, std::span<const SpokenLine> spoken) {
        return within(job.base->path(),
                      [&] { return add_speech(std::move(avatar), job.files, rig, spoken, timing, container); });
    };
    if (!job.writes_folder() && !job.target.empty()) {
        job.write(speaking(std::move(model), lines));
        return;
    }
    const std::vector<std::string> paths = paths_for_voices(job, job.target.empty() ? "glb" : job.target);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        job.write(paths[i], speaking(model, std::span(lines).subspan(i, 1)));
    }
}

/// An avatar as the base tells which vowels there are, and an animation is joined.
void write_vrm_animations(Job& job) {
    scene::GltfDocument animation = scene::empty_vrm_animation();
    MouthRig rig = scene::vowel_expressions();
    if (job.base) {
        scene::GltfDocument base = open_avatar(job);
        if (scene::is_vrm_animation(JsonView(base.json))) {
            animation = std::move(base);
        } else if (std::vector<MouthRig> rigs =
                       within(job.base->path(), [&] { return scene::find_rigs(JsonView(base.json)); });
                   !rigs.empty() && rigs.front().kind == scene::RigKind::vrm) {
            rig = std::move(rigs.front());
            report_rig(job, rig);
        } else {
            job.warn("lipsync.no-expressions", {job.base->path()},
                     "has no VRM expressions for vowels, so the .vrma file won't move its mouth",
                     "Write a .glb file instead, which moves its shape keys or its jaw bone.");
        }
    }
    const std::vector<std::string> paths = paths_for_voices(job, "vrma");
    const std::vector<SpokenLine> lines = hear_lines(job);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        job.write(paths[i], within(job.base ? job.base->path() : paths[i], [&] {
                      return add_speech_to_vrma(animation, job.files, rig, lines[i], timing_of(job));
                  }));
    }
}

/// Whether this is the job of one curve on one shape key, which the games' own curves have too.
bool wants_only_a_curve(const Job& job) {
    if (job.request.output.empty() || job.target == "vrm" || job.options.has(option::rig) ||
        job.options.has(option::fps) || job.options.has(joined_clip) || job.options.has(start_time)) {
        return false;
    }
    const std::optional<lipsync::Style> style = job.options.get(option::style);
    if (job.options.has(option::as) || style == lipsync::Style::natural) {
        return job.options.has(option::as);
    }
    const scene::GltfDocument model = open_avatar(job);
    return within(job.base->path(), [&] {
        const std::vector<MouthRig> rigs = scene::find_rigs(JsonView(model.json));
        const std::vector<std::string> keys = scene::target_names(scene::morph_nodes(JsonView(model.json)));
        const auto is_usual = [](const std::string& key) {
            return equal_ignoring_case(key, scene::usual_mouth_target);
        };
        return std::any_of(keys.begin(), keys.end(), is_usual) && (style || rigs.front().kind == scene::RigKind::key);
    });
}

bool is_for_a_game(const Engine* engine, std::string_view target) {
    return std::any_of(engine->formats.begin(), engine->formats.end(),
                       [&](const Format& format) { return lists(format.extensions, target); });
}

bool is_for_an_avatar(const Job& job) {
    if (std::any_of(engines().begin(), engines().end(),
                    [&](const Engine* game) { return is_for_a_game(game, job.target); })) {
        return false;
    }
    return job.base ? job.base->format == "gltf" && job.target != "vrma" && !wants_only_a_curve(job)
                    : job.target == "vrm" || job.options.has(option::rig) || job.options.has(joined_clip);
}

} // namespace

std::vector<Row> avatar_rows() {
    return {{.verb = Verb::lipsync,
             .does = "Make an avatar speak, with whatever mouth rig it has",
             .from = {"audio"},
             .to = {"glb", "gltf", "vrm", a_folder, anything},
             .base = {"gltf"},
             .shows_base = true,
             .options = {option::rig, option::as, joined_clip, start_time, option::fps, option::style, option::gain,
                         option::gate},
             .when = is_for_an_avatar,
             .run = speak_on_avatar},
            {.verb = Verb::lipsync,
             .does = "Make a VRM animation, which any VRM avatar can play",
             .from = {"audio"},
             .to = {"vrma"},
             .base = {"gltf"},
             .options = {start_time, option::fps, option::style, option::gain, option::gate},
             .when = [](const Job& job) { return job.target == "vrma"; },
             .run = write_vrm_animations}};
}

} // namespace troupe::toolkit
