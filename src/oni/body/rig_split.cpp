#include "core/fail.hpp"
#include "oni/body/rig.hpp"
#include "scene/retarget/humanoid.hpp"
#include "troupe/core/limits.hpp"

#include <set>
#include <utility>

namespace troupe::oni {
namespace {

/// The nodes that are named like a pelvis and have a thigh below them.
std::vector<std::size_t> pelvis_nodes(const scene::Scene& scene) {
    std::set<std::size_t> found;
    for (const scene::Node& node : scene.nodes) {
        scene::Link above = match_key(node.name) == "leftthigh" ? node.parent : scene::Link();
        while (above && match_key(scene.nodes[*above].name) != "pelvis") {
            above = scene.nodes[*above].parent;
        }
        if (above) {
            found.insert(*above);
        }
    }
    return {found.begin(), found.end()};
}

/// For each node, the body that it belongs to: all that hangs from the highest node above one pelvis alone.
std::vector<scene::Link> owners_of(const scene::Scene& scene, std::span<const std::size_t> pelvises) {
    std::vector<std::size_t> bodies_below(scene.nodes.size());
    std::vector<scene::Link> marked(scene.nodes.size());
    for (std::size_t body = 0; body < pelvises.size(); ++body) {
        for (scene::Link node = pelvises[body]; node; node = scene.nodes[*node].parent) {
            marked[*node] = ++bodies_below[*node] == 1 ? scene::Link(body) : scene::Link();
        }
    }
    const auto owner = [&](scene::Link node) {
        while (node && !marked[*node]) {
            node = scene.nodes[*node].parent;
        }
        return node ? marked[*node] : scene::Link();
    };
    std::vector<scene::Link> owners;
    for (const scene::Node& node : scene.nodes) {
        const bool has_joints = node.skin && !scene.skins[*node.skin].joints.empty();
        owners.push_back(owner(has_joints ? scene.skins[*node.skin].joints.front() : owners.size()));
    }
    return owners;
}

/// Hands each body what it uses of a scene's meshes, pictures and keys. Bodies may share those, so it counts the
/// copies.
class BodyParts {
public:
    /// Leaves `scene` with none of them.
    explicit BodyParts(scene::Scene& scene)
        : meshes_(std::exchange(scene.meshes, {})), images_(std::exchange(scene.images, {})),
          clips_(std::exchange(scene.clips, {})) {}

    /// `part` is a copy of what was left. `is_own` says which nodes are its body's.
    void give(scene::Scene& part, const std::vector<bool>& is_own) {
        part.meshes.resize(meshes_.size());
        part.images.resize(images_.size());
        spend(sizeof(scene::Node) * (part.nodes.size() + part.materials.size() + meshes_.size() + images_.size()));
        for (std::size_t node = 0; node < part.nodes.size(); ++node) {
            if (!is_own[node]) {
                part.nodes[node] = {.parent = part.nodes[node].parent};
            } else if (const scene::Link mesh = part.nodes[node].mesh; mesh && part.meshes[*mesh].primitives.empty()) {
                give_mesh(part, *mesh);
            }
        }
        for (const scene::Clip& clip : clips_) {
            scene::Clip own{clip.name};
            for (const scene::Track& track : clip.tracks) {
                if (is_own[track.node]) {
                    spend(sizeof(float) * (track.times.size() + track.values.size()));
                    own.tracks.push_back(track);
                }
            }
            if (!own.tracks.empty()) {
                part.clips.push_back(std::move(own));
            }
        }
    }

private:
    void spend(std::uint64_t bytes) { check_limit(spent_ += bytes, limits::file_bytes, "bytes in the scene's bodies"); }

    void give_mesh(scene::Scene& part, std::size_t mesh) {
        constexpr std::uint64_t bytes_a_point = 80;
        for (const scene::Primitive& primitive : meshes_[mesh].primitives) {
            spend(bytes_a_point * primitive.positions.size() * (1 + primitive.targets.size()) +
                  sizeof(std::uint32_t) * primitive.indices.size());
            const scene::Link image = primitive.material ? part.materials[*primitive.material].image : scene::Link();
            if (image && part.images[*image].rgba.empty()) {
                spend(images_[*image].rgba.size());
                part.images[*image] = images_[*image];
            }
        }
        part.meshes[mesh] = meshes_[mesh];
    }

    std::vector<scene::Mesh> meshes_;
    std::vector<image::Image> images_;
    std::vector<scene::Clip> clips_;
    std::uint64_t spent_ = 0;
};

} // namespace

std::vector<scene::Scene> split_bodies(scene::Scene scene) {
    constexpr std::size_t most_bodies = 64;
    const std::vector<std::size_t> pelvises = pelvis_nodes(scene);
    std::vector<scene::Scene> parts;
    if (pelvises.size() < 2) {
        parts.push_back(std::move(scene));
        return parts;
    }
    check_limit(pelvises.size(), most_bodies, "bodies in one scene");
    const std::vector<scene::Link> owners = owners_of(scene, pelvises);
    BodyParts shared(scene);
    for (std::size_t body = 0; body < pelvises.size(); ++body) {
        std::vector<bool> is_own(owners.size());
        for (std::size_t node = 0; node < owners.size(); ++node) {
            // What belongs to no body stays with the first, so that it is reported once.
            is_own[node] = owners[node].value_or(0) == body || scene::is_below(scene, pelvises[body], node);
        }
        shared.give(parts.emplace_back(scene), is_own);
    }
    return parts;
}

void join_part_actions(scene::Scene& scene) {
    std::set<std::pair<std::size_t, scene::Property>> moved;
    std::size_t named = 0;
    scene::Clip whole;
    for (const scene::Clip& clip : scene.clips) {
        for (const scene::Track& track : clip.tracks) {
            if (!moved.emplace(track.node, track.property).second) {
                return;
            }
        }
        whole.name = clip.name.starts_with("TRAM") ? clip.name : whole.name;
        named += clip.name.starts_with("TRAM") ? 1 : 0;
    }
    if (scene.clips.size() < 2 || named > 1) {
        return;
    }
    for (scene::Clip& clip : scene.clips) {
        whole.extras["parts"].push_back(clip.name);
        std::move(clip.tracks.begin(), clip.tracks.end(), std::back_inserter(whole.tracks));
    }
    scene.clips = {std::move(whole)};
}

bool moves_rig(const scene::Scene& scene, const Rig& rig, const scene::Clip& clip) {
    return std::any_of(clip.tracks.begin(), clip.tracks.end(), [&](const scene::Track& track) {
        return track.property <= scene::Property::scale &&
               std::any_of(rig.joints.begin(), rig.joints.end(),
                           [&](const Rig::Joint& joint) { return scene::is_below(scene, joint.node, track.node); });
    });
}

} // namespace troupe::oni
