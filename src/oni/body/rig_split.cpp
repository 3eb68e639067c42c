#include "core/fail.hpp"
#include "oni/body/rig.hpp"
#include "scene/retarget/humanoid.hpp"

#include <set>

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
    for (std::size_t body = 0; body < pelvises.size(); ++body) {
        // What belongs to no body stays with the first, so that it is reported once.
        const auto is_other = [&](std::size_t node) { return owners[node].value_or(0) != body; };
        scene::Scene& part = parts.emplace_back(scene);
        for (std::size_t node = 0; node < owners.size(); ++node) {
            if (is_other(node) && !scene::is_below(scene, pelvises[body], node)) {
                part.nodes[node] = {.parent = scene.nodes[node].parent};
            }
        }
        for (scene::Clip& clip : part.clips) {
            std::erase_if(clip.tracks, [&](const scene::Track& track) {
                return is_other(track.node) && !scene::is_below(scene, pelvises[body], track.node);
            });
        }
        std::erase_if(part.clips, [](const scene::Clip& clip) { return clip.tracks.empty(); });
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
