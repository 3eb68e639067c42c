#include "scene/mouth/speech.hpp"

namespace troupe::scene {
namespace {

struct RequiredBone {
    std::string_view role;
    int parent;
    std::array<float, 3> offset; ///< In metres.
};

/// The fifteen bones that every VRM humanoid has. UniVRM can't read an animation without them.
constexpr auto required_bones = std::to_array<RequiredBone>({
    {"hips", -1, {0, 0.9F, 0}},
    {"spine", 0, {0, 0.1F, 0}},
    {"head", 1, {0, 0.45F, 0}},
    {"leftUpperArm", 1, {0.15F, 0.35F, 0}},
    {"leftLowerArm", 3, {0.25F, 0, 0}},
    {"leftHand", 4, {0.25F, 0, 0}},
    {"rightUpperArm", 1, {-0.15F, 0.35F, 0}},
    {"rightLowerArm", 6, {-0.25F, 0, 0}},
    {"rightHand", 7, {-0.25F, 0, 0}},
    {"leftUpperLeg", 0, {0.08F, -0.05F, 0}},
    {"leftLowerLeg", 9, {0, -0.38F, 0}},
    {"leftFoot", 10, {0, -0.39F, 0}},
    {"rightUpperLeg", 0, {-0.08F, -0.05F, 0}},
    {"rightLowerLeg", 12, {0, -0.38F, 0}},
    {"rightFoot", 13, {0, -0.39F, 0}},
});

} // namespace

GltfDocument empty_vrm_animation() {
    Json json = parse_json(R"({"asset": {"version": "2.0", "generator": "troupe"}, "scene": 0,
        "scenes": [{"nodes": [0]}], "nodes": [], "extensionsUsed": ["VRMC_vrm_animation"],
        "extensions": {"VRMC_vrm_animation": {"specVersion": "1.0"}}})");
    Json& nodes = json["nodes"];
    for (const RequiredBone& bone : required_bones) {
        json["extensions"]["VRMC_vrm_animation"]["humanoid"]["humanBones"][std::string(bone.role)]["node"] =
            nodes.size();
        if (bone.parent >= 0) {
            nodes[static_cast<std::size_t>(bone.parent)]["children"].push_back(nodes.size());
        }
        nodes.push_back({{"name", bone.role}, {"translation", bone.offset}});
    }
    return {std::move(json)};
}

} // namespace troupe::scene
