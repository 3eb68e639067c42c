#pragma once

#include "core/text/names.hpp"
#include "scene/mouth/model.hpp"
#include "scene/mouth/pose.hpp"

#include <functional>

/// How a model's mouth is moved, whoever made it.
namespace troupe::scene {

/// The best comes first. Shape keys add up, so only one kind is driven even if a face has several.
enum class RigKind { vrm, oculus, vrchat, arkit, vroid, mmd, rhubarb, key, bone };

inline constexpr auto rig_kinds = std::to_array<Named<RigKind>>({
    {RigKind::vrm, "vrm"},
    {RigKind::oculus, "oculus"},
    {RigKind::vrchat, "vrchat"},
    {RigKind::arkit, "arkit"},
    {RigKind::vroid, "vroid"},
    {RigKind::mmd, "mmd"},
    {RigKind::rhubarb, "rhubarb"},
    {RigKind::key, "key"},
    {RigKind::bone, "bone"},
});

/// A value from 0 to 1 for each pose.
using Drive = std::function<float(const MouthPose&)>;

/// A morph target that a control moves.
struct Bind {
    std::size_t morph = 0; ///< A position in the rig's `morphs`.
    std::size_t target = 0;
    float weight = 1;
};

/// A shape key, which several meshes may have, or a VRM expression.
struct Control {
    std::string name;
    Drive drive;
    std::vector<Bind> binds;
    bool is_binary = false; ///< It is either off or fully on.
};

struct JawBone {
    std::size_t node = 0;
    std::string name;
    Transform rest;
    glm::vec3 hinge{1, 0, 0}; ///< In its parent's space. A turn about this opens the mouth.
    Drive drive;
};

/// How far a jaw bone turns when it is wide open.
inline constexpr float widest_jaw_degrees = 16;

struct MouthRig {
    RigKind kind = RigKind::key;
    std::string title; ///< Such as `VRoid shape keys`.
    std::vector<MorphNode> morphs;
    std::vector<Control> controls;
    std::optional<JawBone> jaw;
};

/// The model's rigs, best first, and one of a kind at most.
[[nodiscard]] std::vector<MouthRig> find_rigs(JsonView root);

/// The rig of one shape key that opens the mouth. An Error lists the model's keys if it has none of that name.
[[nodiscard]] MouthRig rig_of_key(JsonView root, const std::string& name);

/// The rig of a VRM animation: the five vowels, without binds.
[[nodiscard]] MouthRig vowel_expressions();

[[nodiscard]] bool is_vrm(JsonView root);

} // namespace troupe::scene
