#include "scene/mouth_clip.hpp"

#include "scene/gltf/clips.hpp"
#include "scene/gltf/items.hpp"
#include "scene/gltf/rules.hpp"
#include "troupe/core/limits.hpp"

#include <glm/gtc/constants.hpp>

namespace troupe::scene {
namespace {

constexpr int mouth_frame_rate = 60;

/// An extra of each clip, by which a later run knows it from a person's clip of the same name.
constexpr const char* made_from_voice = "troupe_lipsync";

/// A node with a morph target to drive.
struct MouthNode {
    std::size_t node = 0;
    std::size_t target = 0;
    std::vector<float> rest; ///< The weights of all its targets, which the others keep.
};

Clip morph_clip(const MouthClip& mouth, std::span<const MouthNode> nodes) {
    Clip clip{.name = mouth.name, .extras = {{made_from_voice, 1}}};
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
    const std::vector<JsonView> meshes = root.items_of("meshes");
    const std::vector<JsonView> nodes = root.items_of("nodes");
    std::vector<MouthNode> found;
    std::vector<std::string> all_names;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!nodes[i].find("mesh")) {
            continue;
        }
        const JsonView mesh = meshes[index_into(nodes[i]["mesh"], meshes.size(), "meshes")];
        const std::vector<JsonView> primitives = mesh.items_of("primitives");
        std::vector<std::string> names;
        if (const std::optional<JsonView> extras = mesh.find("extras"); extras && extras->json().is_object()) {
            names = extras->get("targetNames", names);
        }
        // A target without a name goes by its number.
        names.resize(primitives.empty() ? 0 : primitives.front().items_of("targets").size());
        std::vector<float> rest = nodes[i].get("weights", mesh.get("weights", std::vector<float>{}));
        rest.resize(names.size());
        for (std::size_t target = 0; target < names.size(); ++target) {
            all_names.push_back(names[target].empty() ? std::to_string(target) : names[target]);
            if (equal_ignoring_case(all_names.back(), target_name) && (found.empty() || found.back().node != i)) {
                found.push_back({i, target, rest});
            }
        }
        check_limit(all_names.size(), limits::members, "morph targets");
    }
    if (found.empty()) {
        fail("{}", all_names.empty()
                       ? "has no morph target (shape key) for the mouth to drive"
                       : no_such("morph target", target_name, each_once(all_names)) + " (--as names one)");
    }
    return found;
}

/// Moves all of a model's buffers and picture files into one buffer, so that the output stands alone.
AccessorWriter absorb_buffers(GltfDocument& model, const FileStore& files) {
    const JsonView root(model.json);
    Bytes binary;
    std::vector<std::size_t> starts;
    for (const Bytes& buffer : model.buffers) {
        binary.resize(round_up(binary.size(), 4));
        starts.push_back(binary.size());
        binary.insert(binary.end(), buffer.begin(), buffer.end());
    }
    Json views = Json::array();
    for (const JsonView& view : root.items_of("bufferViews")) {
        const std::size_t start = starts[index_into(view["buffer"], starts.size(), "buffers")];
        views.push_back(view.json());
        views.back()["buffer"] = 0;
        views.back()["byteOffset"] = start + view.get<std::uint32_t>("byteOffset", 0);
    }
    const bool has_accessors = !root.items_of("accessors").empty();
    AccessorWriter writer(std::move(views), has_accessors ? model.json["accessors"] : Json::array(), std::move(binary));

    const std::vector<JsonView> images = root.items_of("images");
    std::uint64_t picture_bytes = 0;
    for (std::size_t i = 0; i < images.size(); ++i) {
        if (const std::optional<JsonView> uri = images[i].find("uri");
            uri && !uri->as<std::string>().starts_with("data:")) {
            const Bytes picture = load_uri(model, *uri, files);
            check_limit(picture_bytes += picture.size(), limits::file_bytes, "bytes of pictures");
            Json& image = model.json["images"][i];
            image.erase("uri");
            image["bufferView"] = writer.add_view(picture, AccessorWriter::Use::other);
            image.emplace("mimeType", as_text(picture).starts_with("\x89PNG") ? "image/png" : "image/jpeg");
        }
    }
    return writer;
}

} // namespace

/// Edits the model's JSON, not a Scene, so that all that a Scene can't hold is kept. A clip of the same name goes.
Bytes add_mouth_clips(const File& file, const FileStore& files, std::span<const MouthClip> clips,
                      const std::string& target_name, Container container, Findings& findings) {
    GltfDocument model = open_gltf(file, files);
    const std::vector<MouthNode> nodes = nodes_with_target(JsonView(model.json), target_name);
    AccessorWriter accessors = absorb_buffers(model, files);

    Json animations = Json::array();
    for (const JsonView& old : JsonView(model.json).items_of("animations")) {
        const auto name = old.get<std::string>("name", "");
        if (std::none_of(clips.begin(), clips.end(), [&](const MouthClip& clip) { return clip.name == name; })) {
            animations.push_back(old.json());
        } else if (!extras_of(old).contains(made_from_voice)) {
            findings.push_back(rules::replaced_clip.in(
                {file.path()}, "it has a clip named {} already, which the new one replaces in the output",
                in_quotes(name)));
        }
    }
    for (const MouthClip& clip : clips) {
        animations.push_back(write_clip(morph_clip(clip, nodes), {}, accessors));
    }
    if (!animations.empty()) {
        model.json["animations"] = std::move(animations);
    }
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
