#include "scene/mouth/mouth_clip.hpp"

#include "scene/gltf/clips.hpp"
#include "scene/mouth/rig.hpp"
#include "troupe/core/limits.hpp"

#include <glm/gtc/constants.hpp>

namespace troupe::scene {
namespace {

/// A node with a morph target to drive.
struct MouthNode {
    std::size_t node = 0;
    std::size_t target = 0;
    std::vector<float> rest; ///< The weights of all its targets, which the others keep.
};

Clip morph_clip(const MouthClip& mouth, std::span<const MouthNode> nodes) {
    Clip clip{.name = mouth.name};
    for (const MouthNode& node : nodes) {
        Track track{node.node, Property::weights};
        const std::size_t frames = std::max<std::size_t>(mouth.openings.size(), 1);
        check_limit(std::uint64_t{frames} * node.rest.size() * nodes.size(), limits::gltf_values, "morph weights");
        for (std::size_t frame = 0; frame < frames; ++frame) {
            track.times.push_back(static_cast<float>(frame) / mouth_frame_rate);
            track.values.insert(track.values.end(), node.rest.begin(), node.rest.end());
            track.values[frame * node.rest.size() + node.target] = mouth.openings.empty() ? 0 : mouth.openings[frame];
        }
        clip.tracks.push_back(std::move(track));
    }
    return clip;
}

/// A flat oval mouth, 6 cm wide, whose lower lip drops.
Scene stand_in_mouth(const std::string& target_name) {
    constexpr std::uint32_t corners = 24;
    Primitive oval{.positions = {glm::vec3(0)}, .targets = {{.positions = {glm::vec3(0)}}}, .material = 0};
    for (std::uint32_t i = 0; i < corners; ++i) {
        const float angle = glm::two_pi<float>() * static_cast<float>(i) / corners;
        const float up = std::sin(angle);
        oval.positions.emplace_back(0.03F * std::cos(angle), 0.002F * up, 0);
        oval.targets[0].positions.emplace_back(0, up * (up < 0 ? 0.03F : 0.006F), 0);
        oval.indices.insert(oval.indices.end(), {0, 1 + i, 1 + (i + 1) % corners});
    }
    return {.nodes = {{.name = "mouth", .mesh = 0}},
            .meshes = {{"mouth", {oval}, {target_name}}},
            .materials = {{.name = "mouth", .color = {0.45F, 0.03F, 0.05F, 1}, .double_sided = true}},
            .extras = {{"troupe_fps", mouth_frame_rate}}};
}

/// Every node whose mesh has the target: a head's teeth and tongue are often meshes of their own.
std::vector<MouthNode> nodes_with_target(JsonView root, const std::string& target_name) {
    const MouthRig rig = rig_of_key(root, target_name);
    std::vector<MouthNode> found;
    for (const Bind& bind : rig.controls.front().binds) {
        found.push_back({rig.morphs[bind.morph].node, bind.target, rig.morphs[bind.morph].rest});
    }
    return found;
}

} // namespace

Bytes add_mouth_clips(const File& file, const FileStore& files, std::span<const MouthClip> clips,
                      const std::string& target_name, Container container, Findings& findings) {
    GltfDocument model = open_gltf(file, files);
    const std::vector<MouthNode> nodes = nodes_with_target(JsonView(model.json), target_name);
    const Findings replaced = replaced_clips(JsonView(model.json), file.path(), names_in(clips));
    findings.insert(findings.end(), replaced.begin(), replaced.end());
    AccessorWriter accessors = absorb_buffers(model, files);
    std::vector<Json> animations;
    for (const MouthClip& clip : clips) {
        animations.push_back(write_clip(morph_clip(clip, nodes), {}, accessors));
    }
    set_animations(model.json, std::move(animations));
    return accessors.pack(std::move(model.json), container);
}

Scene mouth_scene(std::span<const MouthClip> clips, const std::string& target_name) {
    Scene scene = stand_in_mouth(target_name);
    const std::array nodes{MouthNode{.rest = {0}}};
    for (const MouthClip& clip : clips) {
        scene.clips.push_back(morph_clip(clip, nodes));
    }
    return scene;
}

} // namespace troupe::scene
