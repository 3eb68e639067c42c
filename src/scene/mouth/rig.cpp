#include "scene/mouth/rig.hpp"

#include "scene/mouth/drives.hpp"
#include "scene/mouth/jaw_bone.hpp"
#include "scene/mouth/key_rigs.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>

namespace troupe::scene {
namespace {

struct VrmVowel {
    std::string_view name;     ///< In VRM 1.0 and in animations. Its `ee` is the vowel of "bed".
    std::string_view old_name; ///< In VRM 0.x.
};

/// In the order of `Viseme`.
constexpr auto vrm_vowels = std::to_array<VrmVowel>({{"aa", "a"}, {"ee", "e"}, {"ih", "i"}, {"oh", "o"}, {"ou", "u"}});

/// How one version of VRM spells an expression.
struct VrmVersion {
    std::string_view title;
    std::string_view binds;
    std::string_view holder; ///< What a bind points at.
    float full_weight;
    std::array<std::string_view, 2> other_binds;
};

constexpr VrmVersion vrm_0{"VRM 0.x expressions", "binds", "mesh", 100, {"materialValues", "materialValues"}};
constexpr VrmVersion vrm_1{
    "VRM 1.0 expressions", "morphTargetBinds", "node", 1, {"materialColorBinds", "textureTransformBinds"}};

std::optional<JsonView> vrm_expression(JsonView root, const VrmVersion& version, const VrmVowel& vowel) {
    if (&version == &vrm_1) {
        return find_below(root, {"extensions", "VRMC_vrm", "expressions", "preset", vowel.name});
    }
    const std::optional<JsonView> master = find_below(root, {"extensions", "VRM", "blendShapeMaster"});
    for (const JsonView& group : master ? master->items_of("blendShapeGroups") : std::vector<JsonView>()) {
        if (equal_ignoring_case(group.get<std::string>("presetName", ""), vowel.old_name)) {
            return group;
        }
    }
    return std::nullopt;
}

std::vector<Bind> vrm_binds(JsonView expression, const VrmVersion& version, std::span<const MorphNode> morphs) {
    const std::vector<JsonView> items = expression.items_of(version.binds);
    check_limit(std::uint64_t{items.size()} * morphs.size(), limits::json_values, "binds of one expression to try");
    std::vector<Bind> binds;
    for (const JsonView& item : items) {
        const int holder = item[version.holder].as<int>();
        const float weight = item.get("weight", version.full_weight) / version.full_weight;
        for (std::size_t morph = 0; morph < morphs.size(); ++morph) {
            // Exporters write -1 for a shape key that has been deleted.
            const bool is_meant = std::cmp_equal(holder, &version == &vrm_0 ? morphs[morph].mesh : morphs[morph].node);
            if (is_meant && item["index"].as<int>() >= 0 && weight > 0) {
                const std::size_t target = index_into(item["index"], morphs[morph].names.size(), "morph targets");
                binds.push_back({morph, target, std::min(weight, 1.0F)});
            }
        }
    }
    return binds;
}

MouthRig vrm_rig(JsonView root, const std::vector<MorphNode>& morphs) {
    const VrmVersion& version = find_below(root, {"extensions", "VRMC_vrm"}) ? vrm_1 : vrm_0;
    MouthRig rig{RigKind::vrm, std::string(version.title), morphs};
    Visemes present;
    for (std::size_t i = 0; i < vrm_vowels.size(); ++i) {
        if (const std::optional<JsonView> expression = vrm_expression(root, version, vrm_vowels.at(i))) {
            Control control{.name = std::string(vrm_vowels.at(i).name),
                            .binds = vrm_binds(*expression, version, morphs),
                            .is_binary = expression->get("isBinary", false)};
            if (!control.binds.empty() || !expression->items_of(version.other_binds[0]).empty() ||
                !expression->items_of(version.other_binds[1]).empty()) {
                present.set(first_vowel + i);
                rig.controls.push_back(std::move(control));
            }
        }
    }
    auto control = rig.controls.begin();
    for (std::size_t viseme = first_vowel; viseme < viseme_count; ++viseme) {
        if (present[viseme]) {
            control++->drive = viseme_drive(viseme, present);
        }
    }
    return rig;
}

} // namespace

std::vector<MouthRig> find_rigs(JsonView root) {
    const std::vector<MorphNode> morphs = morph_nodes(root);
    const std::optional<JawBone> jaw = find_jaw_bone(root);
    std::vector<MouthRig> rigs = key_rigs(morphs, jaw);
    if (MouthRig vrm = vrm_rig(root, morphs); !vrm.controls.empty()) {
        rigs.insert(rigs.begin(), std::move(vrm));
    }
    if (jaw) {
        rigs.push_back({.kind = RigKind::bone, .title = "a jaw bone", .jaw = jaw});
    }
    return rigs;
}

MouthRig rig_of_key(JsonView root, const std::string& name) {
    MouthRig rig{RigKind::key, "one shape key", morph_nodes(root), {{name, opening_drive()}}};
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph) {
        const std::vector<std::string>& names = rig.morphs[morph].names;
        const auto found = std::find_if(names.begin(), names.end(),
                                        [&](const std::string& own) { return equal_ignoring_case(own, name); });
        if (found != names.end()) {
            rig.controls.front().name = *found;
            rig.controls.front().binds.push_back({morph, static_cast<std::size_t>(found - names.begin())});
        }
    }
    if (rig.controls.front().binds.empty()) {
        fail("{}", rig.morphs.empty() ? "has no morph target (shape key) for the mouth to drive"
                                      : no_such("morph target", name, target_names(rig.morphs)) + " (--as names one)");
    }
    return rig;
}

MouthRig vowel_expressions() {
    MouthRig rig{RigKind::vrm, "VRM expressions"};
    for (std::size_t i = 0; i < vrm_vowels.size(); ++i) {
        rig.controls.push_back(
            {std::string(vrm_vowels.at(i).name), viseme_drive(first_vowel + i, ~Visemes() << first_vowel)});
    }
    return rig;
}

bool is_vrm(JsonView root) {
    return find_below(root, {"extensions", "VRMC_vrm"}) || find_below(root, {"extensions", "VRM"});
}

} // namespace troupe::scene
