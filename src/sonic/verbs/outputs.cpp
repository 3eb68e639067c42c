#include "sonic/verbs/outputs.hpp"

#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "scene/gltf/gltf.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/head/head.hpp"
#include "sonic/rules.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/textures.hpp"

namespace troupe::sonic::verbs {

bool is_header(std::string_view extension) {
    return extension == "h" || extension == "hpp";
}

void write_lines(Job& job, std::span<const FaceLine> lines, bool as_list) {
    if (is_header(job.target)) {
        for (const FaceLine& line : lines) {
            if (!line.voice_id) {
                job.add(rules::no_id.in({line.name},
                                        "its name is not a voice number, so the header lists it with the ID -1"));
            }
        }
        job.write(to_bytes(lines_header(lines)));
    } else if (job.target == "csv") {
        job.write(to_bytes(lines_csv(lines)));
    } else {
        job.write(write_json(to_json(lines, as_list)));
    }
}

std::vector<FaceClip> line_clips(std::span<const FaceLine> lines, const FaceTable& table) {
    std::vector<FaceClip> clips;
    for (const FaceLine& line : lines) {
        const std::string name = stem_of(line.name);
        clips.push_back({name, event_rate, play_alone({.call = Call::steps, .steps = line.plan.steps}, table)});
        if (!line.plan.string.empty()) {
            clips.push_back({name + " string", event_rate, play_alone({.string = line.plan.string}, table)});
        }
    }
    return clips;
}

void write_head_scene(Job& job, const Head& head, std::vector<FaceClip> clips) {
    ExportSettings settings{.character = job.options.get(option::character).value_or(Character::sonic),
                            .clips = std::move(clips),
                            .looks = looks_of(job, head)};
    settings.expression = job.options.get(option::expression);
    const scene::Scene scene = to_scene(head, settings);
    const std::size_t shapes = expression_count(head.motion);
    job.report.text += fmt::format("{}, {}, {}\n", counted(scene.nodes.size(), "node"),
                                   settings.expression ? fmt::format("posed in expression {}", *settings.expression)
                                                       : counted(shapes, "expression"),
                                   counted(scene.clips.size(), "clip"));
    job.report.json.update({{"nodes", scene.nodes.size()},
                            {"expressions", shapes},
                            {"clips", scene.clips.size()},
                            {"textures", scene.images.size()}});
    job.write(scene::write_gltf(scene, scene::container_for(job.target).value_or(scene::Container::glb)));
}

} // namespace troupe::sonic::verbs
