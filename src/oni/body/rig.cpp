#include "oni/body/rig.hpp"

#include "core/json/json_view.hpp"
#include "oni/body/body.hpp"
#include "oni/templates/templates.hpp"
#include "scene/scene.hpp"

namespace troupe::oni {
namespace {

constexpr std::string_view notes_format = "oni-rig";

enum CharacterBone : std::size_t {
    pelvis,
    left_thigh,
    left_calf,
    left_foot,
    right_thigh,
    right_calf,
    right_foot,
    mid,
    chest,
    neck,
    head,
    left_shoulder,
    left_biceps,
    left_wrist,
    left_hand,
    right_shoulder,
    right_biceps,
    right_wrist,
    right_hand,
};

constexpr std::array<std::size_t, character_bones> character_parents{
    pelvis, pelvis,        left_thigh,  left_calf,  pelvis, right_thigh,    right_calf,   pelvis,     mid, chest, neck,
    neck,   left_shoulder, left_biceps, left_wrist, neck,   right_shoulder, right_biceps, right_wrist};

/// Each of these points along its own +X, straight at the next bone.
constexpr std::array limb_bones{left_thigh,  left_calf,  right_thigh,  right_calf,
                                left_biceps, left_wrist, right_biceps, right_wrist};

/// A limb further than this from its place in the T-pose is taken to be bound in another pose. The cosine of 5°.
constexpr float straight = 0.9962F;

struct RestAngles {
    CharacterBone bone;
    Vec3 degrees;
};

constexpr auto t_pose_angles = std::to_array<RestAngles>({
    {pelvis, {0, 90, 90}},
    {left_thigh, {0, 180, 0}},
    {right_thigh, {0, 180, 0}},
    {left_shoulder, {90, 90, 90}},
    {right_shoulder, {-90, -90, 90}},
    {left_hand, {-90, 0, 0}},
    {right_hand, {90, 0, 0}},
});

/// A skin's joints come first, since a mesh may be named after its bone.
std::map<std::string, std::size_t> nodes_by_key(const scene::Scene& scene) {
    std::map<std::string, std::size_t> nodes;
    for (const scene::Skin& skin : scene.skins) {
        for (const std::size_t joint : skin.joints) {
            nodes.emplace(match_key(scene.nodes[joint].name), joint);
        }
    }
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        nodes.emplace(match_key(scene.nodes[node].name), node);
    }
    return nodes;
}

std::vector<Rig::Joint> match_bones(const scene::Scene& scene) {
    const std::map<std::string, std::size_t> nodes = nodes_by_key(scene);
    std::vector<Rig::Joint> joints;
    while (!nodes.contains("pelvis") && nodes.contains(fmt::format("bone{}", joints.size()))) {
        joints.push_back({nodes.at(fmt::format("bone{}", joints.size()))});
    }
    if (joints.size() > most_bones) {
        fail("it has {} bones, but the engine has room for {}", joints.size(), most_bones);
    }
    if (!joints.empty()) {
        return joints;
    }
    std::vector<std::string> missing;
    for (std::size_t bone = 0; bone < character_bones; ++bone) {
        auto found = nodes.find(match_key(bone_names()[bone].name));
        found = found != nodes.end() ? found : nodes.find(match_key(bone_names()[character_bones + bone].name));
        if (found == nodes.end()) {
            missing.push_back(bone_name(bone));
        } else {
            joints.push_back({found->second});
        }
    }
    // A folder as --base leads here, whichever game it belongs to.
    if (!missing.empty() && scene.extras.contains("troupe_jstudio")) {
        fail("this is a JStudio cutscene. As --base, give the scene's own file, such as demo.szs, and not a folder");
    }
    if (!missing.empty()) {
        fail("bones are matched by name, and it has no {}. To use a clip from another skeleton, add --retarget with a "
             "body",
             joined(missing, ", "));
    }
    return joints;
}

void link_bones(const scene::Scene& scene, Rig& rig) {
    rig.bone_of.resize(scene.nodes.size());
    for (std::size_t bone = 0; bone < rig.joints.size(); ++bone) {
        rig.bone_of[rig.joints[bone].node] = bone;
    }
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        for (scene::Link above = node; above && !rig.bone_of[node]; above = scene.nodes[*above].parent) {
            rig.bone_of[node] = rig.bone_of[*above];
        }
    }
    for (std::size_t bone = 1; bone < rig.joints.size(); ++bone) {
        const scene::Link above = scene.nodes[rig.joints[bone].node].parent;
        rig.joints[bone].parent = rig.joints.size() == character_bones ? character_parents.at(bone)
                                  : above                              ? rig.bone_of[*above].value_or(0)
                                                                       : 0;
    }
    rig.order = {0};
    for (std::size_t i = 0; i < rig.order.size(); ++i) {
        for (std::size_t bone = 1; bone < rig.joints.size(); ++bone) {
            if (rig.joints[bone].parent == rig.order[i]) {
                rig.order.push_back(bone);
            }
        }
    }
}

/// A skin's bind pose is in its meshes' space. If the nodes rest in that pose, they also say where that space lies.
glm::mat4 bind_space(const scene::Skin& skin, std::span<const glm::mat4> rest) {
    constexpr float slack = 1e-3F;
    const glm::mat4 space = skin.joints.empty() ? glm::mat4(1) : rest[skin.joints[0]] * skin.inverse_binds[0];
    for (std::size_t i = 1; i < skin.joints.size(); ++i) {
        const glm::mat4 difference = rest[skin.joints[i]] * skin.inverse_binds[i] - space;
        for (int column = 0; column < 4; ++column) {
            if (glm::length(difference[column]) > slack) {
                return glm::identity<glm::mat4>();
            }
        }
    }
    return space;
}

/// Returns whether a skin gave any bone its bind pose.
bool bind_bones(const scene::Scene& scene, Rig& rig) {
    std::vector<glm::mat4> bind = scene::world_matrices(scene);
    for (const scene::Skin& skin : scene.skins) {
        rig.skin_to_bind.push_back(bind_space(skin, bind));
    }
    bool is_skinned = false;
    for (std::size_t s = scene.skins.size(); s-- > 0;) {
        const scene::Skin& skin = scene.skins[s];
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            bind[skin.joints[i]] = rig.skin_to_bind[s] * glm::inverse(skin.inverse_binds[i]);
            is_skinned = is_skinned || rig.bone_of[skin.joints[i]];
        }
    }
    for (Rig::Joint& joint : rig.joints) {
        joint.bind = bind[joint.node];
        if (!std::isnormal(glm::determinant(joint.bind))) {
            fail("the bone {} has no size in its bind pose", in_quotes(scene.nodes[joint.node].name));
        }
    }
    return is_skinned;
}

glm::vec3 direction_between(const Rig& rig, std::size_t from, std::size_t to) {
    return unit_or(glm::vec3(rig.joints[to].bind[3] - rig.joints[from].bind[3]), {1, 0, 0});
}

glm::vec3 nearest_axis(const glm::vec3& direction) {
    return glm::round(direction * 0.7F);
}

/// Rigid parts that came from OniSplit still have Oni's own axes, up to a turn that is the same for all. They may
/// then rest in any pose. This finds that turn.
std::optional<glm::quat> own_axes(const Rig& rig) {
    const glm::quat to_pelvis = glm::conjugate(scene::rotation_of(rig.joints[pelvis].bind));
    const glm::vec3 x = nearest_axis(to_pelvis * direction_between(rig, pelvis, mid));
    const glm::vec3 z = nearest_axis(to_pelvis * direction_between(rig, right_thigh, left_thigh));
    const bool limbs_agree = std::all_of(limb_bones.begin(), limb_bones.end(), [&](std::size_t bone) {
        return glm::dot(scene::rotation_of(rig.joints[bone].bind) * x, direction_between(rig, bone, bone + 1)) >
               straight;
    });
    const bool is_frame = glm::length(glm::cross(z, x)) == 1;
    return limbs_agree && is_frame ? std::optional(glm::quat_cast(glm::mat3(x, glm::cross(z, x), z))) : std::nullopt;
}

/// The bind pose counts as the T-pose, except that limbs are swung to where they point, as in an A-pose.
void orient_bones(Rig& rig, bool is_skinned) {
    const bool is_character = rig.joints.size() == character_bones;
    if (is_character && is_skinned && direction_between(rig, pelvis, head).z > straight) {
        fail("{}", scene::z_up_advice);
    }
    const std::optional<glm::quat> axes = is_character && !is_skinned ? own_axes(rig) : std::nullopt;
    const std::vector<Quat> local = t_pose(rig.joints.size());
    for (const std::size_t bone : rig.order) {
        Rig::Joint& joint = rig.joints[bone];
        joint.rest =
            axes ? scene::rotation_of(joint.bind) * *axes : rig.joints[joint.parent].rest * to_glm(local[bone]);
        if (is_character && !axes && std::count(limb_bones.begin(), limb_bones.end(), bone) > 0) {
            const glm::vec3 expected = joint.rest * glm::vec3(1, 0, 0);
            const glm::vec3 actual = direction_between(rig, bone, bone + 1);
            joint.rest = glm::dot(expected, actual) < straight ? glm::quat(expected, actual) * joint.rest : joint.rest;
        }
    }
}

RigNotes read_notes(JsonView json) {
    json.expect_schema(notes_format);
    const std::optional<JsonView> lod = json.find("lod");
    return {json.get<std::string>("body", ""), json.get<std::string>("textures", ""),
            lod ? static_cast<std::size_t>(lod->integer(0, levels_of_detail - 1)) : levels_of_detail - 1,
            json.get<Vec3>("pelvis_offset", {}), json.get<std::string>("throw_target", "")};
}

} // namespace

Json to_extras(const RigNotes& notes) {
    Json json = new_document(notes_format);
    json.update({{"body", notes.body},
                 {"textures", notes.textures},
                 {"lod", notes.lod},
                 {"pelvis_offset", notes.pelvis_offset}});
    return {{"troupe", json}};
}

std::vector<Quat> t_pose(std::size_t bones) {
    std::vector<Quat> rotations(bones, Quat{0, 0, 0, 1});
    for (const RestAngles& rest : std::span(t_pose_angles).first(bones == character_bones ? t_pose_angles.size() : 0)) {
        rotations[rest.bone] = to_quat(from_angles(glm::radians(glm::dvec3(to_glm(rest.degrees)))));
    }
    return rotations;
}

Rig find_rig(const scene::Scene& scene) {
    Rig rig{match_bones(scene)};
    link_bones(scene, rig);
    orient_bones(rig, bind_bones(scene, rig));
    for (scene::Link above = scene.nodes[rig.joints[0].node].parent; above; above = scene.nodes[*above].parent) {
        const scene::Node& node = scene.nodes[*above];
        rig.owner_names.push_back(node.name);
        if (node.extras.contains("troupe")) {
            rig.notes = within("extras of " + in_quotes(node.name),
                               [&] { return read_notes(JsonView(node.extras["troupe"])); });
        }
    }
    return rig;
}

std::string match_key(std::string_view name) {
    std::string key = lower_case(without_copy_number(name.substr(name.find_last_of(":|") + 1)));
    std::erase_if(key, [](char c) { return c == '_' || c == ' ' || c == '-'; });
    return key;
}

Rig character_rig() {
    Rig rig;
    for (const std::size_t parent : character_parents) {
        rig.order.push_back(rig.joints.size());
        rig.joints.push_back({.parent = parent});
    }
    return rig;
}

std::string without_copy_number(std::string_view name) {
    constexpr std::size_t digits = 3;
    const bool is_copy = name.size() > digits + 1 && name[name.size() - digits - 1] == '.' &&
                         std::all_of(name.end() - digits, name.end(), is_digit);
    return std::string(name.substr(0, name.size() - (is_copy ? digits + 1 : 0)));
}

} // namespace troupe::oni
