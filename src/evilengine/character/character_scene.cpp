#include "evilengine/character/character_scene.hpp"

#include "core/text/unicode.hpp"
#include "evilengine/renderware/texture.hpp"
#include "evilengine/rules.hpp"
#include "job/job.hpp"
#include "troupe/core/limits.hpp"

#include <glm/matrix.hpp>

#include <tuple>

namespace troupe::evilengine {
namespace {

/// `numbers` has an entry for each of the geometry's vertices, and is all 0 before and after.
scene::Primitive primitive_of(const renderware::Geometry& geometry, std::vector<std::uint32_t> corners,
                              std::vector<std::uint32_t>& numbers) {
    std::vector<std::uint32_t> used;
    for (const std::uint32_t vertex : corners) {
        if (std::exchange(numbers[vertex], 1) == 0) {
            used.push_back(vertex);
        }
    }
    std::sort(used.begin(), used.end());
    scene::Primitive primitive;
    for (const std::uint32_t vertex : used) {
        numbers[vertex] = static_cast<std::uint32_t>(primitive.positions.size());
        primitive.positions.push_back(geometry.positions[vertex]);
        if (!geometry.normals.empty()) {
            primitive.normals.push_back(geometry.normals[vertex]);
        }
        if (!geometry.uvs.empty()) {
            primitive.uvs.push_back(geometry.uvs[vertex]);
        }
        if (!geometry.influences.empty()) {
            primitive.joints.push_back(geometry.influences[vertex].bones);
            primitive.weights.push_back(geometry.influences[vertex].weights);
        }
    }
    std::transform(corners.begin(), corners.end(), corners.begin(),
                   [&](std::uint32_t vertex) { return numbers[vertex]; });
    primitive.indices = std::move(corners);
    for (const std::uint32_t vertex : used) {
        numbers[vertex] = 0;
    }
    return primitive;
}

/// How a picture's alpha is best drawn. The game's own choice for each part is in assets that troupe doesn't read.
scene::Alpha alpha_of(const image::Image& picture) {
    std::size_t clear = 0;
    std::size_t solid = 0;
    for (std::size_t at = 3; at < picture.rgba.size(); at += 4) {
        clear += picture.rgba[at] == 0 ? 1 : 0;
        solid += picture.rgba[at] == 255 ? 1 : 0;
    }
    const std::size_t pixels = picture.rgba.size() / 4;
    // An alpha that would hide nearly everything serves some other purpose.
    if (solid == pixels || clear > pixels - pixels / 10) {
        return scene::Alpha::opaque;
    }
    return clear + solid == pixels ? scene::Alpha::mask : scene::Alpha::blend;
}

/// Blender shows a clear pixel as black, even in an opaque material.
void make_opaque(image::Image& picture) {
    for (std::size_t at = 3; at < picture.rgba.size(); at += 4) {
        picture.rgba[at] = 255;
    }
}

class CharacterSceneMaker {
public:
    explicit CharacterSceneMaker(const Character& character)
        : character_(character), model_(read_pooled(character.model_asset(), renderware::read_model)) {}

    scene::Scene make() && {
        scene_.name = character_.label();
        static_cast<void>(error_of([&] { talks_ = !character_.talk_states().empty(); }));
        add_bones();
        std::vector<scene::Link> meshes(model_.geometries.size());
        for (std::size_t atomic = 0; atomic < model_.atomics.size(); ++atomic) {
            if (is_hidden_part(character_.id(), atomic)) {
                continue;
            }
            const std::string name = fmt::format("{}_part{}", scene_.name, atomic);
            const renderware::Geometry& geometry = model_.geometries[model_.atomics[atomic]];
            scene::Link& mesh = meshes[model_.atomics[atomic]];
            if (!mesh) {
                mesh = scene_.meshes.size();
                scene_.meshes.push_back({name, primitives_of(geometry)});
            }
            scene_.nodes.push_back(
                {.name = name, .mesh = mesh, .skin = geometry.influences.empty() ? scene::Link() : scene::Link(0)});
        }
        return std::move(scene_);
    }

private:
    void add_bones() {
        scene::Skin skin{scene_.name};
        for (const renderware::Bone& bone : model_.bones) {
            scene::Node node{.name = fmt::format("bone{:02}", skin.joints.size())};
            if (!skin.joints.empty()) {
                const glm::mat4 parent = bone.parent == 0 ? glm::mat4(1) : model_.bones[bone.parent].inverse_bind;
                node.parent = bone.parent;
                node.local = scene::to_transform(parent * glm::inverse(bone.inverse_bind));
                // Clips can't scale, so a rounding error here would stay in every pose.
                node.local.scale = glm::vec3(1);
            }
            skin.joints.push_back(scene_.nodes.size());
            skin.inverse_binds.push_back(bone.inverse_bind);
            scene_.nodes.push_back(std::move(node));
        }
        if (!skin.joints.empty()) {
            scene_.skins.push_back(std::move(skin));
        }
    }

    std::vector<scene::Primitive> primitives_of(const renderware::Geometry& geometry) {
        std::vector<std::vector<std::uint32_t>> corners(geometry.materials.size());
        for (const renderware::Triangle& triangle : geometry.triangles) {
            corners[triangle.material].insert(corners[triangle.material].end(), triangle.corners.begin(),
                                              triangle.corners.end());
        }
        std::vector<scene::Primitive> primitives;
        std::vector<std::uint32_t> numbers(geometry.positions.size());
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (!corners[i].empty()) {
                primitives.push_back(primitive_of(geometry, std::move(corners[i]), numbers));
                primitives.back().material = material_for(geometry.materials[i], !geometry.uvs.empty());
            }
        }
        return primitives;
    }

    /// The engine draws both sides of a face.
    std::size_t material_for(const renderware::Material& material, bool has_uvs) {
        const scene::Link image = has_uvs && !material.texture.empty() ? image_for(material.texture) : scene::Link();
        const auto [known, is_new] = materials_.try_emplace(
            {image, bit_cast<std::uint32_t>(material.color), material.wrap}, scene_.materials.size());
        if (is_new) {
            const scene::Alpha alpha = image ? alphas_[*image] : scene::Alpha::opaque;
            scene_.materials.push_back({.name = image ? scene_.images[*image].name : "plain",
                                        .color = scene::from_srgb(glm::vec4(material.color) / 255.0F),
                                        .image = image,
                                        .alpha = material.color.a < 255 ? scene::Alpha::blend : alpha,
                                        .double_sided = true,
                                        .wrap = material.wrap});
        }
        return known->second;
    }

    scene::Link image_for(const std::string& texture) {
        const AssetId id = renderware::texture_id(texture);
        if (const auto known = images_.find(id); known != images_.end()) {
            return known->second;
        }
        scene::Link& link = images_[id];
        const std::string name = from_windows_1252(texture);
        const std::string error = error_of([&] {
            image::Image picture =
                read_pooled(character_.piece(id, renderware::texture_type, "texture " + in_quotes(name)),
                            renderware::decode_texture);
            check_limit(pixels_ += picture.rgba.size() / 4, limits::image_pixels, "pixels");
            picture.name = name;
            if (alphas_.emplace_back(talks_ ? scene::Alpha::opaque : alpha_of(picture)) == scene::Alpha::opaque) {
                make_opaque(picture);
            }
            link = scene_.images.size();
            scene_.images.push_back(std::move(picture));
        });
        if (!error.empty()) {
            scene_.findings.push_back(rules::no_texture.in(character_.place(), "{}", error));
        }
        return link;
    }

    const Character& character_;
    renderware::Model model_;
    scene::Scene scene_;
    std::map<AssetId, scene::Link> images_;
    std::map<std::tuple<scene::Link, std::uint32_t, std::array<scene::Wrap, 2>>, std::size_t> materials_;
    std::vector<scene::Alpha> alphas_; ///< For each image.
    bool talks_ = true;                ///< The textures of those who talk have no say in what is clear.
    std::uint64_t pixels_ = 0;
};

/// A track whose keys are all the same needs only its ends.
void add_bone_track(scene::Clip& clip, scene::Track track, float duration) {
    const auto width = static_cast<std::ptrdiff_t>(track.values.size() / track.times.size());
    if (std::equal(track.values.begin() + width, track.values.end(), track.values.begin())) {
        track.times = duration > 0 ? std::vector{0.0F, duration} : std::vector{0.0F};
        track.values.resize(width * track.times.size());
        std::copy_n(track.values.begin(), track.values.size() - width, track.values.begin() + width);
    }
    clip.tracks.push_back(std::move(track));
}

} // namespace

scene::Scene to_scene(const Character& character) {
    return CharacterSceneMaker(character).make();
}

std::vector<BonePose> bind_pose(const scene::Scene& scene) {
    std::vector<BonePose> poses(scene.skins.empty() ? 0 : scene.skins.front().joints.size());
    for (std::size_t bone = 0; bone < poses.size(); ++bone) {
        poses[bone] = {scene.nodes[bone].local.rotation, scene.nodes[bone].local.translation};
    }
    return poses;
}

scene::Clip to_clip(const Animation& animation, std::span<const BonePose> bind_pose) {
    scene::Clip clip;
    for (std::size_t bone = 1; bone < bind_pose.size(); ++bone) {
        const BoneKeys still{{0}, {bind_pose[bone]}};
        const BoneKeys& keys = bone < animation.bones.size() ? animation.bones[bone] : still;
        scene::Track turns{.node = bone, .property = scene::Property::rotation, .times = keys.times};
        scene::Track moves{.node = bone, .property = scene::Property::translation, .times = keys.times};
        turns.values.reserve(4 * keys.poses.size());
        moves.values.reserve(3 * keys.poses.size());
        glm::quat q = keys.poses.front().rotation;
        for (const BonePose& pose : keys.poses) {
            // Not every program takes the shorter way between two rotations by itself.
            q = glm::dot(q, pose.rotation) < 0 ? -pose.rotation : pose.rotation;
            turns.values.insert(turns.values.end(), {q.x, q.y, q.z, q.w});
            moves.values.insert(moves.values.end(), {pose.translation.x, pose.translation.y, pose.translation.z});
        }
        add_bone_track(clip, std::move(turns), animation.duration);
        add_bone_track(clip, std::move(moves), animation.duration);
    }
    return clip;
}

} // namespace troupe::evilengine
