#include "toolkit/shared_formats.hpp"

#include "audio/stream.hpp"
#include "image/image.hpp"
#include "scene/gltf/gltf.hpp"
#include "toolkit/identify.hpp"

namespace troupe::toolkit {
namespace {

struct Description {
    std::string text;
    Json details = Json::object();
};

Description describe_sound(const File& file) {
    const std::unique_ptr<audio::Stream> sound = audio::open_audio(file);
    const std::uint64_t frames = audio::count_frames(*sound);
    const double seconds = static_cast<double>(frames) / sound->rate();
    return {fmt::format("sound, {:.2f} s at {} Hz, {}", seconds, sound->rate(), counted(sound->channels(), "channel")),
            {{"rate", sound->rate()}, {"channels", sound->channels()}, {"samples", frames}, {"seconds", seconds}}};
}

Description describe_scene(const scene::Scene& scene) {
    std::vector<std::string> targets;
    for (const scene::Mesh& mesh : scene.meshes) {
        targets.insert(targets.end(), mesh.target_names.begin(), mesh.target_names.end());
    }
    const std::vector<std::string> clips = names_in(scene.clips);
    std::string text =
        fmt::format("glTF scene, {}, {}, {}\n", counted(scene.nodes.size(), "node"),
                    counted(scene.meshes.size(), "mesh", "meshes"), counted(scene.cameras.size(), "camera"));
    text += clips.empty() ? "" : fmt::format("  clips: {}\n", printable(joined(clips, ", ")));
    text += targets.empty() ? "" : fmt::format("  morph targets: {}\n", printable(joined(targets, ", ")));
    return {text, {{"nodes", names_in(scene.nodes)}, {"clips", clips}, {"morph_targets", targets}}};
}

Description description_of(const Input& input, const FileStore& files) {
    if (input.format == "audio") {
        return describe_sound(input);
    }
    if (input.format == "gltf") {
        return describe_scene(scene::read_gltf(input, files));
    }
    if (input.format == "png") {
        const image::Image image = within(input.path(), [&] { return image::read_image(input.read()); });
        return {fmt::format("PNG picture, {} × {}", image.width, image.height),
                {{"width", image.width}, {"height", image.height}}};
    }
    if (input.format == "csv") {
        return {"CSV table"};
    }
    fail_unknown(input);
}

} // namespace

void describe_shared(Job& job, const Input& input) {
    const Description description = description_of(input, job.files);
    job.describe(input, description.text, description.details);
}

void check_shared(const Job& job, const Input& input) {
    static_cast<void>(description_of(input, job.files));
}

void convert_shared(Job& job) {
    if (job.inputs.size() != 1 || job.inputs.front().format != "audio" || job.target != "wav") {
        fail_usage("nothing here tells which game this is for; give --base with the game's file, "
                   "an output with that file's extension, or --game");
    }
    job.write(audio::write_wav(audio::read_audio(job.inputs.front())));
}

} // namespace troupe::toolkit
