#include "jstudio/j3d/rig.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/j3d/mesh.hpp"
#include "troupe/core/limits.hpp"

#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>
#include <set>

namespace troupe::jstudio::j3d {
namespace {

/// Blender gives each bone of an armature a name of its own, of up to 63 bytes.
std::vector<std::string> node_names(const Skeleton& skeleton) {
    constexpr std::size_t longest = 56;
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const Joint& joint : skeleton.joints) {
        std::string name = joint.name;
        for (std::size_t number = names.size(); name.empty() || name.size() > longest || !taken.insert(name).second;) {
            name = fmt::format("joint {}", number++);
        }
        names.push_back(std::move(name));
    }
    return names;
}

bool is_even(const glm::vec3& scale) {
    return std::abs(scale.x - scale.y) + std::abs(scale.x - scale.z) <= 1e-5F * std::abs(scale.x);
}

template <class Value>
scene::Track track_of(std::size_t node, scene::Property property, const std::vector<Value>& values,
                      std::size_t first_frame) {
    scene::Track track{.node = node, .property = property};
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i == 0 || i + 1 == values.size() || values[i] != values[i - 1] || values[i] != values[i + 1]) {
            track.times.push_back(static_cast<float>(static_cast<double>(first_frame + i) / frames_per_second));
            track.values.insert(track.values.end(), glm::value_ptr(values[i]),
                                glm::value_ptr(values[i]) + Value::length());
        }
    }
    return track;
}

void check_pose_count(std::uint64_t frames, const Skeleton& skeleton) {
    check_limit(frames * skeleton.joints.size() * tracks_a_joint, 2 * limits::take_values, "values of joints");
}

glm::dmat4 rotation_in(const glm::dmat4& matrix) {
    return glm::mat4_cast(glm::dquat(scene::rotation_of(matrix)));
}

} // namespace

Rig::Rig(scene::Scene& scene, std::size_t top, const Skeleton& skeleton, std::span<const std::vector<JointPoses>> poses)
    : skeleton_(skeleton), first_node_(scene.nodes.size()), is_split_(skeleton.joints.size()) {
    const auto look_at = [&](const JointPoses& pose) {
        const std::vector<Hinge> hinges = hinges_of(skeleton, pose);
        for (std::size_t joint = 0; joint < hinges.size(); ++joint) {
            is_split_[joint] = is_split_[joint] || !is_even(hinges[joint].undone);
        }
    };
    look_at(skeleton.rest());
    for (const std::vector<JointPoses>& some : skeleton.rule != ScaleRule::basic ? poses : poses.first(0)) {
        std::for_each(some.begin(), some.end(), look_at);
    }

    const std::vector<scene::Transform> rest = transforms(skeleton.rest());
    const auto add = [&](std::string name, std::size_t parent) {
        scene.nodes.push_back({std::move(name), parent, rest[scene.nodes.size() - first_node_]});
        return scene.nodes.size() - 1;
    };
    for (const std::string& name : node_names(skeleton)) {
        const std::size_t joint = nodes_.size();
        const scene::Link parent = skeleton.joints[joint].parent;
        const std::size_t above = parent ? nodes_[*parent] : top;
        nodes_.push_back(add(name, is_split_[joint] ? add(name + ".undo", above) : above));
    }
}

std::vector<scene::Transform> Rig::transforms(const JointPoses& pose) const {
    std::vector<scene::Transform> result;
    std::size_t joint = 0;
    for (Hinge& hinge : hinges_of(skeleton_, pose)) {
        scene::Transform& own = hinge.transform;
        if (is_split_[joint++]) {
            result.push_back(
                {.translation = std::exchange(own.translation, glm::vec3(0)), .scale = 1.0F / hinge.undone});
        } else {
            own.scale /= hinge.undone.x;
        }
        result.push_back(own);
    }
    return result;
}

std::vector<scene::Track> Rig::tracks(std::span<const JointPoses> poses, std::size_t first_frame) const {
    std::vector<std::vector<scene::Transform>> by_node(nodes_.back() + 1 - first_node_);
    for (const JointPoses& pose : poses) {
        auto node = by_node.begin();
        for (const scene::Transform& transform : transforms(pose)) {
            (node++)->push_back(transform);
        }
    }
    std::vector<scene::Track> all;
    for (std::size_t i = 0; i < by_node.size(); ++i) {
        std::vector<scene::Track> own = tracks_for(first_node_ + i, by_node[i], first_frame);
        std::move(own.begin(), own.end(), std::back_inserter(all));
    }
    return all;
}

std::size_t Rig::add_skin(scene::Scene& scene, const std::string& name, std::vector<scene::Primitive> primitives,
                          std::span<const glm::dmat4> binds) const {
    scene::Skin skin{name, nodes_};
    std::transform(binds.begin(), binds.end(), std::back_inserter(skin.inverse_binds),
                   [](const glm::dmat4& bind) { return glm::mat4(glm::affineInverse(bind)); });
    scene.nodes.push_back({.name = name, .mesh = scene.meshes.size(), .skin = scene.skins.size()});
    scene.meshes.push_back({name, std::move(primitives)});
    scene.skins.push_back(std::move(skin));
    return scene.nodes.size() - 1;
}

std::vector<scene::Track> tracks_for(std::size_t node, std::span<const scene::Transform> frames,
                                     std::size_t first_frame) {
    std::vector<glm::vec3> translations;
    std::vector<glm::vec4> rotations;
    std::vector<glm::vec3> scales;
    for (const auto& [translation, q, scale] : frames) {
        const glm::vec4 rotation(q.x, q.y, q.z, q.w);
        translations.push_back(translation);
        rotations.push_back(!rotations.empty() && glm::dot(rotation, rotations.back()) < 0 ? -rotation : rotation);
        scales.push_back(scale);
    }
    return {track_of(node, scene::Property::translation, translations, first_frame),
            track_of(node, scene::Property::rotation, rotations, first_frame),
            track_of(node, scene::Property::scale, scales, first_frame)};
}

scene::Scene to_scene(const Model& model, const std::string& name, std::span<const NamedClip> clips) {
    std::vector<std::vector<JointPoses>> poses;
    std::uint64_t frames = 0;
    for (const NamedClip& named : clips) {
        check_pose_count(frames += named.clip.frames + 1U, model.skeleton);
        poses.emplace_back();
        for (std::size_t frame = 0; frame <= named.clip.frames; ++frame) {
            poses.back().push_back(named.clip.pose(static_cast<float>(frame), model.skeleton.joints.size()));
        }
    }
    scene::Scene scene{.name = name, .nodes = {{.name = name}}, .extras = {{"troupe_fps", frames_per_second}}};
    const Rig rig(scene, 0, model.skeleton, poses);
    rig.add_skin(scene, name + " mesh", primitives_of(model, scene, true), bind_matrices(model));
    for (std::size_t i = 0; i < clips.size(); ++i) {
        scene.clips.push_back({clips[i].name, rig.tracks(poses[i], 0)});
    }
    if (!clips.empty()) {
        scene.extras.update({{"troupe_frame_start", 0}, {"troupe_frame_end", clips.front().clip.frames}});
    }
    return scene;
}

RigReader::RigReader(const scene::Scene& scene, scene::Link top, const Skeleton& skeleton) : scene_(scene), top_(top) {
    const auto path_to = [&](std::size_t node) {
        std::vector<std::size_t> path;
        scene::Link at = node;
        for (; at && at != top_; at = scene.nodes[*at].parent) {
            path.push_back(*at);
        }
        return at == top_ ? path : std::vector<std::size_t>{};
    };
    // Where an object has a joint's name too, the joint is the one further down.
    std::map<std::string_view, std::vector<std::size_t>> paths;
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        std::vector<std::size_t> path = scene.nodes[node].mesh ? std::vector<std::size_t>{} : path_to(node);
        if (std::vector<std::size_t>& known = paths[scene.nodes[node].name]; path.size() > known.size()) {
            known = std::move(path);
        }
    }
    std::set<std::size_t> listed;
    for (const std::string& name : node_names(skeleton)) {
        const std::vector<std::size_t>& path = paths[name];
        if (path.empty()) {
            fail("it has no bone {}. The game's model has {}, and a clip must move them all, so don't delete or "
                 "rename bones",
                 in_quotes(name), counted(skeleton.joints.size(), "joint"));
        }
        nodes_.push_back(path.front());
        std::copy_if(path.rbegin(), path.rend(), std::back_inserter(order_),
                     [&](std::size_t node) { return listed.insert(node).second; });
    }

    // Blender's importer may turn a bone to point at its child, and its exporter doesn't turn it back.
    turns_.assign(nodes_.size(), glm::dmat4(1));
    if (scene.generator.find("Blender") != std::string::npos) {
        const std::vector<glm::dmat4> theirs = matrices([&](std::size_t node) { return scene.nodes[node].local; });
        const std::vector<glm::dmat4> ours = matrices_of(skeleton, skeleton.rest());
        for (std::size_t joint = 0; joint < turns_.size(); ++joint) {
            turns_[joint] = glm::transpose(rotation_in(theirs[joint])) * rotation_in(ours[joint]);
        }
    }
}

std::vector<glm::dmat4> RigReader::matrices(const std::function<scene::Transform(std::size_t)>& local) const {
    std::map<std::size_t, glm::dmat4> placed;
    for (const std::size_t node : order_) {
        const scene::Link parent = scene_.nodes[node].parent;
        const glm::dmat4 own = Hinge{local(node)}.matrix();
        placed.emplace(node, parent != top_ ? placed.at(*parent) * own : own);
    }
    std::vector<glm::dmat4> result;
    result.reserve(nodes_.size());
    for (const std::size_t node : nodes_) {
        result.push_back(placed.at(node) * turns_[result.size()]);
    }
    return result;
}

std::vector<std::string> RigReader::extra_bones() const {
    const std::set<std::size_t> used(order_.begin(), order_.end());
    std::vector<std::string> names;
    for (const scene::Skin& skin : scene_.skins) {
        if (std::find(skin.joints.begin(), skin.joints.end(), nodes_.front()) == skin.joints.end()) {
            continue;
        }
        for (const std::size_t node : skin.joints) {
            if (!used.contains(node)) {
                names.push_back(scene_.nodes[node].name);
            }
        }
    }
    return scene::each_once(std::move(names));
}

Clip from_scene(const scene::Scene& scene, const scene::Clip& action, const Skeleton& skeleton) {
    const RigReader reader(scene, std::nullopt, skeleton);
    const double length = std::round(std::min<double>(scene::end_time(action), 1e6) * frames_per_second);
    const auto frames = static_cast<std::size_t>(length);
    static_cast<void>(narrow<std::int16_t>(frames, "the clip's length in frames"));
    check_pose_count(frames, skeleton);

    std::vector<scene::Transform> locals(scene.nodes.size());
    std::transform(scene.nodes.begin(), scene.nodes.end(), locals.begin(), [](const auto& node) { return node.local; });
    const JointPoses rest = skeleton.rest();
    std::vector<JointPoses> poses;
    for (std::size_t frame = 0; frame <= frames; ++frame) {
        for (const scene::Track& track : action.tracks) {
            scene::apply_track(track, static_cast<double>(frame) / frames_per_second, locals[track.node]);
        }
        poses.push_back(solve_pose(skeleton, reader.matrices([&](std::size_t node) { return locals[node]; }), rest,
                                   poses.empty() ? rest : poses.back()));
    }
    return fit_clip(poses, frames);
}

} // namespace troupe::jstudio::j3d
