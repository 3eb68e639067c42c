#pragma once

#include "oni/math.hpp"
#include "scene/scene.hpp"

/// The skeleton as glTF has it.
namespace troupe::oni {

/// What an export says of itself, in the extras of the node above the pelvis. An import works without it.
struct RigNotes {
    std::string body;
    std::string textures;
    std::size_t lod = levels_of_detail - 1;
    Vec3 pelvis_offset{};     ///< Bone 0's translation, which is normally zero.
    std::string throw_target; ///< For the victim of a throw, the animation that it plays.
};

[[nodiscard]] Json to_extras(const RigNotes& notes);

/// Oni has no rest pose. This is each bone's local rotation in the upright T-pose that stands in for one.
[[nodiscard]] std::vector<Quat> t_pose(std::size_t bones);

/// A scene's bones. Their local axes may be any: all that counts is how they move from their bind pose.
struct Rig {
    struct Joint {
        std::size_t node = 0;
        std::size_t parent = 0;
        glm::mat4 bind{1};          ///< The node's world matrix in the bind pose.
        glm::quat rest{1, 0, 0, 0}; ///< The Oni bone's world rotation in that pose.
    };

    std::vector<Joint> joints; ///< By Oni's bone number; a parent comes before its children in `order`.
    std::vector<std::size_t> order;
    std::vector<scene::Link> bone_of;     ///< For each node, the nearest bone at or above it.
    std::vector<glm::mat4> skin_to_bind;  ///< For each skin, from its meshes' space to the bind pose.
    std::vector<std::string> owner_names; ///< Of the nodes above the pelvis, which Blender adds to actions' names.
    RigNotes notes;
};

/// Matches bones by name: OniSplit's, or those of its XML, or `bone_0`, `bone_1` and so on.
[[nodiscard]] Rig find_rig(const scene::Scene& scene);

/// The parents and the order of a character's 19 bones, without any scene.
[[nodiscard]] Rig character_rig();

/// A scene for each body in this one. Nodes keep their numbers, and the other bodies lose their names, meshes and keys.
[[nodiscard]] std::vector<scene::Scene> split_bodies(scene::Scene scene);

/// Blender gives each part of a body without an armature an action of its own. This makes those one clip.
void join_part_actions(scene::Scene& scene);

/// Whether a clip moves any of the bones, or anything that they hang from.
[[nodiscard]] bool moves_rig(const scene::Scene& scene, const Rig& rig, const scene::Clip& clip);

/// `Left_Thigh.001` and `rig:LeftThigh` are both `leftthigh`.
[[nodiscard]] std::string match_key(std::string_view name);

/// A name without the `.001` that Blender gives to a second of its kind.
[[nodiscard]] std::string without_copy_number(std::string_view name);

} // namespace troupe::oni
