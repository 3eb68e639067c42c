#include "core/paths.hpp"
#include "jstudio/j3d/mesh.hpp"
#include "jstudio/j3d/rig.hpp"
#include "jstudio/stb/scene/staged/staged.hpp"

namespace troupe::jstudio {
namespace {

/// glTF can't hide a node, and Blender loses the bones of an armature whose scale is 0.
constexpr double hidden_scale = 0.001;

Json stage_label() {
    return {{extra::role, "stage"}};
}

std::vector<scene::Transform> places_of(const pikmin2::Performer& performer, const Origin& origin) {
    std::vector<scene::Transform> places;
    for (const pikmin2::Moment& moment : performer.moments) {
        const Pose pose = pose_of(origin) * pose_of(moment.place);
        places.push_back({pose.position, glm::quat(pose.rotation), pose.scale * (moment.is_shown ? 1 : hidden_scale)});
    }
    return places;
}

/// The actor's marker, or else a new node.
std::size_t node_for(scene::Scene& scene, const pikmin2::Figure& figure) {
    const auto marker = std::find_if(scene.nodes.begin(), scene.nodes.end(), [&](const scene::Node& node) {
        return node.name == figure.name && node.extras.contains(extra::object) && node.extras[extra::role] == "actor";
    });
    const auto node = static_cast<std::size_t>(marker - scene.nodes.begin());
    if (marker == scene.nodes.end()) {
        scene.nodes.push_back({.name = figure.name,
                               .extras = figure.object.empty()
                                             ? stage_label()
                                             : Json{{extra::object, figure.object}, {extra::role, "actor"}}});
    }
    scene.nodes[node].extras[extra::figure] = figure.name;
    std::erase_if(scene.clips.front().tracks, [&](const scene::Track& track) { return track.node == node; });
    return node;
}

std::vector<scene::Primitive> looks_of(scene::Scene& scene, const pikmin2::Performer& performer,
                                       std::span<const glm::dmat4> binds) {
    std::vector<scene::Primitive> primitives = j3d::primitives_of(performer.model, scene, true);
    if (performer.leaf) {
        const std::size_t joint = performer.figure.skeleton.find(pikmin2::leaf_joint).value();
        std::vector<scene::Primitive> leaf = j3d::primitives_of(*performer.leaf, scene, false);
        j3d::fasten(leaf, joint, binds[joint]);
        std::move(leaf.begin(), leaf.end(), std::back_inserter(primitives));
    }
    return primitives;
}

void add_figure(scene::Scene& scene, const pikmin2::Performer& performer, const Origin& origin, bool with_meshes) {
    const std::size_t top = node_for(scene, performer.figure);
    const std::vector<scene::Transform> places = places_of(performer, origin);
    scene.nodes[top].local = places.front();
    std::vector<scene::Track> tracks = j3d::tracks_for(top, places, 1);
    // What stands still has no keys, so that a person can simply move it.
    std::erase_if(tracks, [](const scene::Track& track) {
        const auto middle = track.values.begin() + static_cast<std::ptrdiff_t>(track.values.size() / 2);
        return track.times.size() == 1 || (track.times.size() == 2 && std::equal(track.values.begin(), middle, middle));
    });

    const j3d::Rig rig(scene, top, performer.figure.skeleton, {&performer.acting.poses, 1});
    std::vector<scene::Track> joints = rig.tracks(performer.acting.poses, 1);
    for (std::vector<scene::Track>* some : {&tracks, &joints}) {
        std::move(some->begin(), some->end(), std::back_inserter(scene.clips.front().tracks));
    }
    const std::vector<glm::dmat4> binds = j3d::bind_matrices(performer.model);
    const std::size_t mesh =
        rig.add_skin(scene, stem_of(performer.model_path) + " mesh",
                     with_meshes ? looks_of(scene, performer, binds) : std::vector<scene::Primitive>{}, binds);
    scene.nodes[mesh].extras = stage_label();
}

} // namespace

void add_figures(scene::Scene& scene, const pikmin2::Staging& staging, bool with_meshes) {
    for (const pikmin2::Performer& performer : staging.performers) {
        within(performer.model_path, [&] { add_figure(scene, performer, staging.site.origin, with_meshes); });
    }
    scene.extras[extra::version] = staged_version;
    scene.extras[extra::figures] = write_figures(staging.performers);
}

void add_map(scene::Scene& scene, const std::string& name, std::span<const std::pair<std::string, j3d::Model>> models) {
    const std::size_t top = scene.nodes.size();
    if (!models.empty()) {
        scene.nodes.push_back({.name = name, .extras = stage_label()});
    }
    for (const auto& [part, model] : models) {
        const std::string full_name = fmt::format("{} {}", name, part);
        scene.nodes.push_back({.name = full_name, .parent = top, .mesh = scene.meshes.size()});
        scene.meshes.push_back({full_name, j3d::primitives_of(model, scene, false)});
    }
}

void add_ground(scene::Scene& scene, const pikmin2::Ground& ground) {
    scene.nodes.push_back({.name = "ground", .mesh = scene.meshes.size(), .extras = stage_label()});
    scene.nodes.back().extras[extra::ground] = true;
    scene.meshes.push_back({"ground", {ground.triangles()}});
}

} // namespace troupe::jstudio
