#include "scene/retarget/humanoid.hpp"

#include "core/json/json_view.hpp"

namespace troupe::scene {
namespace {

/// In each, a `*` stands for the side.
struct NamingScheme {
    std::string_view title;
    std::string_view trunk; ///< Hips, spine, chest, neck and head.
    std::string_view leg;
    std::string_view arm; ///< From the shoulder.
    std::string_view sides = "left right";
};

constexpr auto naming_schemes = std::to_array<NamingScheme>({
    {"VRM", "hips spine chest neck head", "*UpperLeg *LowerLeg *Foot", "*Shoulder *UpperArm *LowerArm *Hand"},
    {"Mixamo", "Hips Spine Spine2 Neck Head", "*UpLeg *Leg *Foot", "*Shoulder *Arm *ForeArm *Hand"},
    {"CMU", "Hips LowerBack Spine1 Neck1 Head", "*UpLeg *Leg *Foot", "*Shoulder *Arm *ForeArm *Hand"},
    {"Rigify", "hips spine.001 spine.003 neck head", "thigh.* shin.* foot.*", "shoulder.* upper_arm.* forearm.* hand.*",
     "L R"},
    {"Rigify", "spine spine.001 spine.003 spine.004 spine.006", "thigh.* shin.* foot.*",
     "shoulder.* upper_arm.* forearm.* hand.*", "L R"},
    {"Unreal", "pelvis spine_01 spine_03 neck_01 head", "thigh_* calf_* foot_*",
     "clavicle_* upperarm_* lowerarm_* hand_*", "l r"},
    {"Daz", "hip abdomen chest neck head", "*Thigh *Shin *Foot", "*Collar *Shldr *ForeArm *Hand", "l r"},
    {"Daz", "hip abdomenLower chestUpper neckLower head", "*ThighBend *Shin *Foot",
     "*Collar *ShldrBend *ForearmBend *Hand", "l r"},
    {"3ds Max Biped", "Pelvis Spine Spine1 Neck Head", "*Thigh *Calf *Foot", "*Clavicle *UpperArm *Forearm *Hand",
     "L R"},
    {"Oni", "pelvis mid chest neck head", "*_thigh *_calf *_foot", "*_shoulder *_biceps *_wrist *_handfist"},
});

std::vector<std::string> names_by_role(const NamingScheme& scheme) {
    const std::vector<std::string_view> trunk = split(scheme.trunk, ' ');
    std::vector<std::string> names{std::string(trunk.front())};
    const auto add_pair = [&](std::string_view limb) {
        for (const std::string_view side : split(scheme.sides, ' ')) {
            for (const std::string_view word : split(limb, ' ')) {
                names.push_back(std::string(word).replace(word.find('*'), 1, side));
            }
        }
    };
    add_pair(scheme.leg);
    names.insert(names.end(), trunk.begin() + 1, trunk.end());
    add_pair(scheme.arm);
    return names;
}

/// `mixamorig7:Left_Arm` and `DEF-leftArm` are both `leftarm`.
std::string role_key(std::string_view name) {
    std::string key = lower_case(name.substr(name.find_last_of(":|") + 1));
    for (const std::string_view prefix : {"mixamorig", "def-", "def_", "bip"}) {
        if (key.starts_with(prefix)) {
            key.erase(0, std::min(key.find_first_not_of("0123456789", prefix.size()), key.size()));
        }
    }
    std::erase_if(key, [](char c) { return c == '_' || c == '-' || c == '.' || c == ' '; });
    return key;
}

using NodesByKey = std::map<std::string, std::vector<std::size_t>>;

/// Control and IK bones may be named like real ones, so those that bend a mesh come first.
NodesByKey candidates_of(const Scene& scene) {
    std::vector<int> rank(scene.nodes.size(), 2);
    for (const Skin& skin : scene.skins) {
        for (const std::size_t joint : skin.joints) {
            rank[joint] = 1;
        }
    }
    NodesByKey nodes;
    for (int wanted = 0; wanted <= 2; ++wanted) {
        for (std::size_t node = 0; node < rank.size(); ++node) {
            if ((scene.nodes[node].name.starts_with("DEF") ? 0 : rank[node]) == wanted) {
                nodes[role_key(scene.nodes[node].name)].push_back(node);
            }
        }
    }
    return nodes;
}

bool is_chain(const Scene& scene, const Roles& nodes, std::size_t limb) {
    return nodes[limb] && nodes[limb + 1] && nodes[limb] != nodes[limb + 1] && nodes[limb + 1] != nodes[limb + 2] &&
           is_below(scene, nodes[limb + 1], *nodes[limb]) && is_below(scene, nodes[limb + 2], *nodes[limb + 1]);
}

bool has_chains(const Scene& scene, const Roles& nodes) {
    return std::all_of(role::limbs.begin(), role::limbs.end(),
                       [&](std::size_t limb) { return is_chain(scene, nodes, limb); });
}

/// Of several nodes with a limb's names, takes the first three that hang from one another.
void prefer_chain(const Scene& scene, Roles& nodes, std::size_t limb, std::span<const std::vector<std::size_t>> named) {
    constexpr std::size_t most_tried = 16;
    const auto below = [&](std::size_t joint, Link above) {
        const auto found = std::find_if(named[joint].begin(), named[joint].end(),
                                        [&](std::size_t node) { return above && is_below(scene, node, *above); });
        return found == named[joint].end() ? Link() : Link(*found);
    };
    for (const std::size_t upper : std::span(named[limb]).first(std::min(named[limb].size(), most_tried))) {
        const Link lower = below(limb + 1, upper);
        if (const Link end = below(limb + 2, lower)) {
            nodes[limb] = upper;
            nodes[limb + 1] = lower;
            nodes[limb + 2] = end;
            return;
        }
    }
}

Humanoid match_by_names(const Scene& scene) {
    NodesByKey candidates = candidates_of(scene);
    Humanoid best;
    std::size_t best_score = 0;
    for (const NamingScheme& scheme : naming_schemes) {
        std::vector<std::vector<std::size_t>> named;
        Roles nodes;
        std::size_t score = 0;
        for (const std::string& name : names_by_role(scheme)) {
            named.push_back(candidates[role_key(name)]);
            nodes.at(named.size() - 1) = named.back().empty() ? Link() : named.back().front();
            score += named.back().empty() ? 0 : 1;
        }
        for (const std::size_t limb : role::limbs) {
            prefer_chain(scene, nodes, limb, named);
        }
        score += missing_roles(nodes).empty() ? std::size_t{role::count} : 0;
        if (score > best_score) {
            best_score = score;
            best = {nodes, fmt::format("{} names", scheme.title)};
        }
    }
    return best;
}

/// A guess from the shape counts only if it has the limb joints where their names put them.
bool limbs_agree(const Roles& named, const Roles& shaped) {
    constexpr std::size_t chance_names = 4;
    std::size_t found = 0;
    std::size_t same = 0;
    for (const std::size_t limb : role::limbs) {
        for (std::size_t joint = limb; joint < limb + 3; ++joint) {
            found += named[joint] ? 1 : 0;
            same += named[joint] && named[joint] == shaped[joint] ? 1 : 0;
        }
    }
    return found <= chance_names || same == found;
}

bool is_standing(std::span<const glm::mat4> world, const Roles& nodes) {
    const auto at = [&](std::size_t joint) { return glm::vec3(world[nodes[joint].value_or(0)][3]); };
    const glm::vec3 waist = (at(role::left_thigh) + at(role::right_thigh)) / 2.0F;
    const glm::vec3 up = glm::normalize((at(role::left_arm) + at(role::right_arm)) / 2.0F - waist);
    const glm::vec3 down = glm::normalize((at(role::left_foot) + at(role::right_foot)) / 2.0F - waist);
    return glm::dot(up, down) < -0.7F;
}

} // namespace

bool is_below(const Scene& scene, Link node, std::size_t ancestor) {
    while (node && *node != ancestor) {
        node = scene.nodes[*node].parent;
    }
    return node.has_value();
}

Link common_ancestor(const Scene& scene, std::size_t a, std::size_t b) {
    Link above = a;
    while (above && !is_below(scene, b, *above)) {
        above = scene.nodes[*above].parent;
    }
    return above;
}

std::vector<std::size_t> missing_roles(const Roles& nodes) {
    std::vector<std::size_t> missing;
    for (std::size_t joint = 0; joint < nodes.size(); ++joint) {
        const bool is_optional =
            (joint >= role::spine && joint <= role::left_shoulder) || joint == role::right_shoulder;
        if (!nodes[joint] && !is_optional) {
            missing.push_back(joint);
        }
    }
    return missing;
}

Stance stance_of(const Scene& scene, const Clip& clip, const Roles& nodes) {
    std::vector<glm::mat4> rest = world_matrices(scene);
    return is_standing(rest, nodes) ? Stance{std::move(rest)}
                                    : Stance{world_matrices(scene, clip, start_time(clip)), false};
}

Roles vrm_roles(const Json& gltf, std::size_t nodes) {
    const std::vector<std::string> names = names_by_role(naming_schemes.front());
    Roles roles;
    const auto assign = [&](std::string_view name, const JsonView& bone) {
        // Exporters of VRM 0.x write -1 for a bone that the avatar lacks.
        const auto found = std::find(names.begin(), names.end(), name);
        if (found != names.end() && bone["node"].as<int>() >= 0) {
            roles.at(static_cast<std::size_t>(found - names.begin())) =
                static_cast<std::size_t>(bone["node"].integer(0, static_cast<std::int64_t>(nodes) - 1));
        }
    };
    const std::optional<JsonView> extensions = JsonView(gltf).find("extensions");
    for (const std::string_view key : {"VRMC_vrm_animation", "VRMC_vrm", "VRM"}) {
        const std::optional<JsonView> extension = extensions ? extensions->find(key) : std::nullopt;
        if (!extension || !extension->find("humanoid")) {
            continue;
        }
        const JsonView bones = (*extension)["humanoid"]["humanBones"];
        if (bones.json().is_array()) {
            for (const JsonView& bone : bones.items()) {
                assign(bone["bone"].as<std::string>(), bone);
            }
        } else {
            for (const auto& [name, bone] : bones.members()) {
                assign(name, bone);
            }
        }
    }
    return roles;
}

Humanoid match_humanoid(const Scene& scene, const Clip& clip, const Roles& given) {
    Humanoid match = match_by_names(scene);
    const auto take_given = [&](Roles nodes) {
        for (std::size_t joint = 0; joint < nodes.size(); ++joint) {
            nodes[joint] = given[joint] ? given[joint] : nodes[joint];
        }
        return nodes;
    };
    match.nodes = take_given(match.nodes);
    if (missing_roles(given).empty() || (missing_roles(match.nodes).empty() && has_chains(scene, match.nodes))) {
        return match;
    }
    const Roles shaped = take_given(match_by_shape(scene, clip));
    const bool is_better =
        missing_roles(shaped).empty() || missing_roles(shaped).size() < missing_roles(match.nodes).size();
    return is_better && limbs_agree(match.nodes, shaped) ? Humanoid{shaped, "the skeleton's shape"} : match;
}

} // namespace troupe::scene
