#include "image/image.hpp"
#include "oni/body/character.hpp"
#include "oni/body/rig.hpp"
#include "oni/motion/motion.hpp"
#include "oni/rules.hpp"
#include "oni/templates/fields.hpp"
#include "oni/texture/texture.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::oni {
namespace {

/// Node 0 stands for the whole character, and the bones follow it.
constexpr std::size_t first_bone_node = 1;

void warn_skipped(Findings& findings, const Instance& instance, const Error& error) {
    findings.push_back(rules::left_out.in({.member = instance.name}, "it is left out, because {}", error.what()));
}

/// The T-pose, with the lowest point on the ground.
std::vector<BonePose> standing_pose(const Body& body, std::span<const Quat> rotations) {
    std::vector<BonePose> world(body.bones.size());
    pose(body, {}, rotations, world);
    float lowest = 0;
    for (std::size_t bone = 0; bone < world.size(); ++bone) {
        for (const Vec3& point : body.bones[bone].geometry.points) {
            lowest = std::min(lowest, world[bone].position[1] + (to_glm(world[bone].rotation) * to_glm(point)).y);
        }
    }
    pose(body, {0, -lowest, 0}, rotations, world);
    return world;
}

scene::Material make_material(const InstanceFile& file, const Instance& txmp, scene::Scene& scene, Findings& findings) {
    scene::Material material{txmp.name};
    if (txmp.is_placeholder()) {
        return material;
    }
    try {
        image::Image image = read_texture(txmp);
        image.name = txmp.name;
        // With an environment map, alpha says how shiny the surface is.
        if (has_flag(txmp, "HasEnvMap")) {
            material.extras[environment_map_key] = name_behind(file, integer_of(txmp, "environment_map"));
        }
        if ((!has_flag(txmp, "HasEnvMap") || has_flag(txmp, "AdditiveBlend")) && has_alpha(txmp) && !is_opaque(image)) {
            material.alpha = scene::Alpha::blend;
        }
        material.image = scene.images.size();
        scene.images.push_back(std::move(image));
    } catch (const Error& error) {
        warn_skipped(findings, txmp, error);
    }
    return material;
}

void append_geometry(scene::Primitive& primitive, const Geometry& geometry, std::size_t bone, const BonePose& place) {
    const auto first = static_cast<std::uint32_t>(primitive.positions.size());
    const glm::quat turn = to_glm(place.rotation);
    for (std::size_t i = 0; i < geometry.points.size(); ++i) {
        primitive.positions.push_back((to_glm(place.position) + turn * to_glm(geometry.points[i])) * metres_per_unit);
        primitive.normals.push_back(turn * unit_or(to_glm(geometry.normals[i]), {0, 1, 0}));
        primitive.uvs.emplace_back(geometry.uvs[i][0], geometry.uvs[i][1]);
        primitive.joints.emplace_back(bone, 0, 0, 0);
        primitive.weights.emplace_back(1, 0, 0, 0);
    }
    for (const auto& triangle : geometry.triangles) {
        for (const std::uint32_t point : triangle) {
            primitive.indices.push_back(first + point);
        }
    }
}

/// A primitive for each texture.
void add_mesh(const Character& character, std::span<const BonePose> world, scene::Scene& scene, Findings& findings) {
    scene::Mesh mesh{character.body_name};
    std::map<std::optional<std::size_t>, std::size_t> primitives;
    for (std::size_t bone = 0; bone < world.size(); ++bone) {
        const std::optional<std::size_t> texture = character.textures[bone];
        const auto [entry, is_new] = primitives.emplace(texture, mesh.primitives.size());
        if (is_new) {
            mesh.primitives.emplace_back();
        }
        if (is_new && texture) {
            mesh.primitives.back().material = scene.materials.size();
            scene.materials.push_back(
                make_material(character.file, character.file.instances[*texture], scene, findings));
        }
        append_geometry(mesh.primitives[entry->second], character.body.bones[bone].geometry, bone, world[bone]);
    }
    scene.meshes.push_back(std::move(mesh));
    scene.nodes.push_back({.name = character.body_name + " mesh", .mesh = 0, .skin = 0});
}

float time_of(std::size_t frame) {
    return static_cast<float>(frame) / frame_rate;
}

/// A key on every frame, since glTF would interpolate otherwise than the engine. The pelvis has one more, which
/// holds the last frame's velocity.
scene::Clip make_clip(const Body& body, const Instance& tram) {
    const Motion motion = read_motion(tram);
    require_fit(body, motion);
    scene::Clip clip{tram.name, {{first_bone_node, scene::Property::translation}}};
    for (const Vec3& root : motion.root) {
        const glm::vec3 metres = (to_glm(root) + to_glm(body.bones[0].translation)) * metres_per_unit;
        scene::Track& track = clip.tracks.front();
        track.times.push_back(time_of(track.times.size()));
        track.values.insert(track.values.end(), {metres.x, metres.y, metres.z});
    }
    for (std::size_t bone = 0; bone < body.bones.size(); ++bone) {
        scene::Track track{first_bone_node + bone, scene::Property::rotation};
        glm::quat previous(1, 0, 0, 0);
        for (std::size_t frame = 0; frame < motion.frames; ++frame) {
            const glm::quat q = to_glm(sample_track(motion.tracks[bone], frame));
            previous = glm::dot(q, previous) < 0 ? -q : q;
            track.times.push_back(time_of(frame));
            track.values.insert(track.values.end(), {previous.x, previous.y, previous.z, previous.w});
        }
        clip.tracks.push_back(std::move(track));
    }
    return clip;
}

} // namespace

scene::Scene to_scene(const Character& character, Findings& findings) {
    const Body& body = character.body;
    const std::vector<Quat> rest = t_pose(body.bones.size());
    const std::vector<BonePose> world = standing_pose(body, rest);

    scene::Scene scene{.name = character.name, .skins = {{character.name}}, .extras = {{"troupe_fps", frame_rate}}};
    scene.nodes.push_back({.name = character.name,
                           .extras = to_extras({character.body_name, character.textures_name, character.lod,
                                                body.bones[0].translation})});
    for (std::size_t bone = 0; bone < body.bones.size(); ++bone) {
        const Vec3& translation = bone == 0 ? world[0].position : body.bones[bone].translation;
        scene.skins[0].joints.push_back(scene.nodes.size());
        scene.skins[0].inverse_binds.push_back(glm::inverse(
            scene::to_matrix({to_glm(world[bone].position) * metres_per_unit, to_glm(world[bone].rotation)})));
        scene.nodes.push_back({bone_name(bone, body.bones.size()),
                               bone == 0 ? 0 : first_bone_node + body.bones[bone].parent,
                               {to_glm(translation) * metres_per_unit, to_glm(rest[bone])}});
    }
    add_mesh(character, world, scene, findings);

    std::uint64_t values = 0;
    for (const std::size_t index : character.animations) {
        const Instance& tram = character.file.instances[index];
        values += static_cast<std::uint64_t>(integer_of(tram, "frames")) * body.bones.size() * 5;
        check_limit(values, limits::gltf_values, "numbers in animations");
        try {
            scene.clips.push_back(make_clip(body, tram));
        } catch (const Error& error) {
            warn_skipped(findings, tram, error);
        }
    }
    return scene;
}

} // namespace troupe::oni
