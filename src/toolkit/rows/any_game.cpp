#include "toolkit/rows/any_game.hpp"

#include "audio/stream.hpp"
#include "image/tga.hpp"
#include "scene/gltf/gltf.hpp"
#include "scene/retarget/bvh.hpp"
#include "toolkit/mouths/rows.hpp"
#include "toolkit/rows/discs.hpp"
#include "toolkit/rows/translating.hpp"

namespace troupe::toolkit {
namespace {

struct CheckedDescription {
    std::string text;
    Json details = Json::object();
    Findings findings;
};

CheckedDescription describe_sound(const File& file) {
    const std::unique_ptr<audio::Stream> sound = audio::open_audio(file);
    const std::uint64_t frames = audio::count_frames(*sound);
    const double seconds = static_cast<double>(frames) / sound->rate();
    return {fmt::format("sound, {:.2f} s at {} Hz, {}", seconds, sound->rate(), counted(sound->channels(), "channel")),
            {{"rate", sound->rate()}, {"channels", sound->channels()}, {"samples", frames}, {"seconds", seconds}}};
}

CheckedDescription describe_scene(const scene::Scene& scene) {
    std::vector<std::string> targets;
    for (const scene::Mesh& mesh : scene.meshes) {
        targets.insert(targets.end(), mesh.target_names.begin(), mesh.target_names.end());
    }
    targets = scene::each_once(std::move(targets));
    const std::vector<std::string> clips = names_in(scene.clips);
    std::string text =
        fmt::format("glTF scene, {}, {}, {}\n", counted(scene.nodes.size(), "node"),
                    counted(scene.meshes.size(), "mesh", "meshes"), counted(scene.cameras.size(), "camera"));
    text += clips.empty() ? "" : fmt::format("  clips: {}\n", printable(joined(clips, ", ")));
    text += targets.empty() ? "" : fmt::format("  morph targets: {}\n", printable(joined(targets, ", ")));
    return {text, {{"nodes", names_in(scene.nodes)}, {"clips", clips}, {"morph_targets", targets}}, scene.findings};
}

CheckedDescription description_of(const Input& input, const FileStore& files) {
    if (input.format == "audio") {
        return describe_sound(input);
    }
    if (input.format == "gltf") {
        return describe_scene(scene::read_gltf(input, files));
    }
    if (input.format == "bvh") {
        const scene::Scene skeleton = scene::read_bvh(input);
        const float seconds = scene::end_time(skeleton.clips.front());
        return {fmt::format("BVH clip, {:.2f} s, {}", seconds, counted(skeleton.nodes.size(), "joint")),
                {{"nodes", names_in(skeleton.nodes)}, {"seconds", seconds}}};
    }
    if (input.format == "png" || input.format == "tga") {
        const image::Image image = within(input.path(), [&] { return image::read_picture(input); });
        return {fmt::format("{} picture, {} × {}", upper_case(input.format), image.width, image.height),
                {{"width", image.width}, {"height", image.height}}};
    }
    return {"CSV table"};
}

void describe_files(Job& job) {
    for (const Input& input : job.inputs) {
        const CheckedDescription description = description_of(input, job.files);
        job.describe(input, description.text, description.details);
        job.add_findings(description.findings, input.path());
    }
}

void check_readable(Job& job) {
    job.check_each(job.inputs, [&](const Input& input) {
        job.add_findings(description_of(input, job.files).findings, input.path());
    });
}

void convert_to_wav(Job& job) {
    job.write(audio::write_wav(audio::read_audio(job.inputs.front())));
}

std::vector<Format> shared_formats() {
    return {
        {"gltf", "glTF scene", {"glb", "gltf", "vrm", "vrma"}, scene::is_gltf},
        {"png", "PNG picture", {"png"}, [](const File& file) { return file.starts_with("\x89PNG"); }},
        {"tga", "TGA picture", {"tga"}, image::is_tga},
        {"bvh", "BVH clip", {"bvh"}, scene::is_bvh},
        {"audio",
         "recording",
         {"wav", "flac", "ogg", "oga", "opus", "mp3", "adx", "aif", "aiff", "wma", "m4a"},
         audio::is_audio},
        {"csv", "CSV table", {"csv", "tsv"}},
    };
}

std::vector<Row> shared_rows() {
    const Kinds all{"audio", "gltf", "bvh", "png", "tga", "csv"};
    std::vector<Row> rows{
        {.verb = Verb::info, .does = "Describe a recording, a scene or a picture", .from = all, .run = describe_files},
        {.verb = Verb::check, .does = "Check that a file can be read", .from = all, .run = check_readable},
        {.verb = Verb::convert,
         .does = "Turn a recording into WAV",
         .from = {"audio"},
         .count = Count::one,
         .to = {"wav"},
         .run = convert_to_wav},
    };
    for (const std::vector<Row>& more : {mouth_shape_rows(), avatar_rows()}) {
        rows.insert(rows.end(), more.begin(), more.end());
    }
    return rows;
}

} // namespace

const Engine& any_game() {
    static const Engine description = with_translating(
        with_discs({.title = "Any game",
                    .formats = shared_formats(),
                    .rows = shared_rows(),
                    .examples = {{Verb::lipsync, "line.wav -o line.tsv", "Make mouth shapes for a drawn character"},
                                 {Verb::lipsync, "line.wav --base avatar.vrm -o line.glb", "Make an avatar speak"}}}));
    return description;
}

} // namespace troupe::toolkit
