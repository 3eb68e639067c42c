#include "scene/mouth/speech.hpp"

#include "scene/gltf/clips.hpp"
#include "scene/mouth/joining.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::scene {
namespace {

constexpr std::string_view vrma_extension = "VRMC_vrm_animation";

std::size_t key_count(const SpokenLine& line, double fps) {
    const auto last_frame = static_cast<double>(std::max<std::size_t>(line.poses.size(), 1) - 1);
    return 1 + static_cast<std::size_t>(std::ceil(last_frame * fps / mouth_frame_rate));
}

/// A track that holds `rest` at every key of the line.
PartialTrack resting_track(std::size_t node, Property property, const std::vector<float>& rest, const SpokenLine& line,
                           const SpeechTiming& timing) {
    PartialTrack made{{node, property}, std::vector<bool>(rest.size(), property != Property::weights)};
    for (std::size_t key = 0, keys = key_count(line, timing.fps); key < keys; ++key) {
        made.track.times.push_back(static_cast<float>(timing.start + static_cast<double>(key) / timing.fps));
        made.track.values.insert(made.track.values.end(), rest.begin(), rest.end());
    }
    return made;
}

PartialTrack jaw_track(const JawBone& jaw, const SpokenLine& line, const SpeechTiming& timing) {
    PartialTrack made = resting_track(jaw.node, Property::rotation, {0, 0, 0, 1}, line, timing);
    auto value = made.track.values.begin();
    for (const float opening : key_values(jaw.drive, line, timing.fps)) {
        const glm::quat turned =
            glm::angleAxis(glm::radians(widest_jaw_degrees) * opening, jaw.hinge) * jaw.rest.rotation;
        value = std::copy_n(std::array{turned.x, turned.y, turned.z, turned.w}.begin(), 4, value);
    }
    return made;
}

/// `budget` counts the weights of all lines so far.
std::vector<PartialTrack> rig_tracks(const MouthRig& rig, const SpokenLine& line, const SpeechTiming& timing,
                                     std::uint64_t& budget) {
    std::map<std::size_t, PartialTrack> by_morph;
    for (const Control& control : rig.controls) {
        const std::vector<float> values = key_values(control, line, timing.fps);
        for (const Bind& bind : control.binds) {
            const MorphNode& morph = rig.morphs[bind.morph];
            if (!by_morph.contains(bind.morph)) {
                check_limit(budget += std::uint64_t{values.size()} * morph.rest.size(), limits::gltf_values,
                            "morph weights");
                by_morph[bind.morph] = resting_track(morph.node, Property::weights, morph.rest, line, timing);
            }
            PartialTrack& made = by_morph[bind.morph];
            made.driven[bind.target] = true;
            for (std::size_t key = 0; key < values.size(); ++key) {
                float& weight = made.track.values[key * morph.rest.size() + bind.target];
                weight = std::min(weight + values[key] * bind.weight, std::max(weight, 1.0F));
            }
        }
    }
    std::vector<PartialTrack> tracks;
    tracks.reserve(by_morph.size() + 1);
    for (auto& made : by_morph) {
        tracks.push_back(std::move(made.second));
    }
    if (rig.jaw) {
        tracks.push_back(jaw_track(*rig.jaw, line, timing));
    }
    return tracks;
}

/// glTF can't animate a node that has a matrix.
void replace_matrix(Json& node, const Transform& rest) {
    if (node.erase("matrix") > 0) {
        node["translation"] = {rest.translation.x, rest.translation.y, rest.translation.z};
        node["rotation"] = {rest.rotation.x, rest.rotation.y, rest.rotation.z, rest.rotation.w};
        node["scale"] = {rest.scale.x, rest.scale.y, rest.scale.z};
    }
}

/// A clip without a name goes by its number.
std::size_t clip_named(JsonView root, const std::string& name) {
    std::vector<Named<std::size_t>> clips;
    std::vector<std::string> names;
    for (const JsonView& clip : root.items_of("animations")) {
        names.push_back(clip.get("name", std::to_string(names.size())));
    }
    if (names.empty()) {
        fail("has no clip for the speech to join; leave out --clip");
    }
    clips.reserve(names.size());
    for (const std::string& own : names) {
        clips.push_back({clips.size(), own});
    }
    return select_named(clips, name, "clip").value;
}

/// The empty node whose x is an expression's value. A new one goes last, as UniVRM needs.
std::size_t expression_node(Json& animation, const std::string& name) {
    const JsonView root(animation);
    const std::size_t nodes = root.items_of("nodes").size();
    const JsonView own = root["extensions"][vrma_extension];
    const std::optional<JsonView> expressions = own.find("expressions");
    if (const std::optional<JsonView> presets = expressions ? expressions->find("preset") : std::nullopt) {
        if (const std::optional<JsonView> known = presets->find(name)) {
            return index_into((*known)["node"], nodes, "nodes");
        }
    }
    if (const std::vector<JsonView> scenes = root.items_of("scenes"); !scenes.empty()) {
        static_cast<void>(scenes.front().items_of("nodes"));
        animation["scenes"][0]["nodes"].push_back(nodes);
    }
    animation["nodes"].push_back(named_item(name));
    animation["extensions"][std::string(vrma_extension)]["expressions"]["preset"][name]["node"] = nodes;
    return nodes;
}

} // namespace

std::vector<float> key_values(const Drive& drive, const SpokenLine& line, double fps) {
    const auto at = [&](double frame) {
        const auto index = static_cast<std::size_t>(frame);
        return index < line.poses.size() ? std::clamp(drive(line.poses[index]), 0.0F, 1.0F) : 0;
    };
    std::vector<float> values(key_count(line, fps));
    for (std::size_t key = 0; key < values.size(); ++key) {
        const double frame = static_cast<double>(key) * mouth_frame_rate / fps;
        values[key] = std::lerp(at(frame), at(std::ceil(frame)), static_cast<float>(frame - std::floor(frame)));
    }
    return values;
}

std::vector<float> key_values(const Control& control, const SpokenLine& line, double fps) {
    std::vector<float> values = key_values(control.drive, line, fps);
    if (control.is_binary) {
        std::transform(values.begin(), values.end(), values.begin(), [](float on) { return on > 0.5F ? 1.0F : 0.0F; });
    }
    return values;
}

Bytes add_speech(GltfDocument model, const FileStore& files, const MouthRig& rig, std::span<const SpokenLine> lines,
                 const SpeechTiming& timing, Container container) {
    AccessorWriter accessors = absorb_buffers(model, files);
    if (rig.jaw) {
        replace_matrix(model.json["nodes"][rig.jaw->node], rig.jaw->rest);
    }
    std::uint64_t budget = 0;
    std::vector<Json> animations;
    for (const SpokenLine& line : lines) {
        std::vector<PartialTrack> tracks = rig_tracks(rig, line, timing, budget);
        if (timing.clip) {
            join_clip(model, clip_named(JsonView(model.json), *timing.clip), tracks, accessors);
            continue;
        }
        Clip clip{.name = line.name};
        for (PartialTrack& made : tracks) {
            clip.tracks.push_back(std::move(made.track));
        }
        animations.push_back(write_clip(clip, {}, accessors));
    }
    set_animations(model.json, std::move(animations));
    return accessors.pack(std::move(model.json), container);
}

bool is_vrm_animation(JsonView root) {
    return find_below(root, {"extensions", vrma_extension}).has_value();
}

Bytes add_speech_to_vrma(GltfDocument animation, const FileStore& files, const MouthRig& rig, const SpokenLine& line,
                         const SpeechTiming& timing) {
    AccessorWriter accessors = absorb_buffers(animation, files);
    std::vector<PartialTrack> tracks;
    for (const Control& control : rig.controls) {
        const std::size_t node = expression_node(animation.json, control.name);
        Track& track = tracks.emplace_back(resting_track(node, Property::translation, {0, 0, 0}, line, timing)).track;
        const std::vector<float> values = key_values(control.drive, line, timing.fps);
        for (std::size_t key = 0; key < values.size(); ++key) {
            track.values[3 * key] = values[key];
        }
    }
    if (JsonView(animation.json).items_of("animations").empty()) {
        animation.json["animations"].push_back(named_item(line.name));
    }
    join_clip(animation, timing.clip ? clip_named(JsonView(animation.json), *timing.clip) : 0, tracks, accessors);
    return accessors.pack(std::move(animation.json), Container::glb);
}

} // namespace troupe::scene
