#include "scene/mouth/key_rigs.hpp"

#include "scene/mouth/drives.hpp"

#include <algorithm>
#include <set>

namespace troupe::scene {
namespace {

/// Shape keys that belong together.
struct Family {
    RigKind kind;
    std::string_view title;
    std::size_t least; ///< How many of its keys a model must have.
    bool is_bare;      ///< Its names are so short that they count only as a set, with the same text before each.

    /// In lower case, between spaces, with `|` between the names of one key. Visemes are in the order of `Viseme`.
    std::string_view keys;
};

constexpr auto key_families = std::to_array<Family>({
    {RigKind::oculus, "Oculus visemes", 3, false,
     "viseme_pp viseme_ff viseme_th viseme_dd viseme_kk viseme_ch viseme_ss viseme_nn viseme_rr viseme_aa "
     "viseme_e|viseme_ee viseme_i|viseme_ih viseme_o|viseme_oh viseme_u|viseme_ou"},
    {RigKind::vrchat, "VRChat visemes", 3, false,
     "v_pp v_ff v_th v_dd v_kk v_ch v_ss v_nn v_rr v_aa v_e|v_ee v_ih v_oh v_ou"},
    {RigKind::oculus, "Oculus visemes", 5, true, "pp ff th dd kk ch ss nn rr aa e|ee ih|i oh|o ou|u"},
    {RigKind::arkit, "ARKit shape keys", 2, false,
     "jawopen|jaw_open mouthclose|mouth_close mouthfunnel|mouth_funnel mouthpucker|mouth_pucker "
     "mouthstretchleft|mouthstretch_l mouthstretchright|mouthstretch_r mouthpressleft|mouthpress_l "
     "mouthpressright|mouthpress_r mouthrolllower mouthlowerdownleft|mouthlowerdown_l "
     "mouthlowerdownright|mouthlowerdown_r mouthupperupleft|mouthupperup_l mouthupperupright|mouthupperup_r"},
    {RigKind::vroid, "VRoid shape keys", 1, false, "fcl_mth_a fcl_mth_e fcl_mth_i fcl_mth_o fcl_mth_u"},
    {RigKind::mmd, "MMD shape keys", 1, true, "あ え い お う"},
    {RigKind::mmd, "MMD shape keys", 5, true, "a|ah e i|ch o|oh u"},
    {RigKind::rhubarb, "shape keys with Rhubarb's letters", 6, true, "a b c d e f g h"},
    {RigKind::rhubarb, "shape keys with Preston Blair's names", 6, true, "mbp etc e ai o u fv l"},
    {RigKind::key, "one shape key", 1, false, "jawopen|jaw_open|mouthopen|mouth_open|viseme_aa|v_aa"},
});

/// What each key of the ARKit family does.
constexpr std::array arkit_keys{ArkitKey::jaw_open,   ArkitKey::close,      ArkitKey::funnel,     ArkitKey::pucker,
                                ArkitKey::stretch,    ArkitKey::stretch,    ArkitKey::press,      ArkitKey::press,
                                ArkitKey::roll_lower, ArkitKey::lower_down, ArkitKey::lower_down, ArkitKey::upper_up,
                                ArkitKey::upper_up};

/// A morph target that has one of a family's names.
struct KeyMatch {
    std::size_t key = 0;
    std::size_t spelling = 0; ///< Which of the key's names it has.
    std::string prefix;
    Bind bind;
};

/// Only a name's end counts, from its start or a separator. A looser match would take `Fcl_MTH_Angry` for `Fcl_MTH_A`.
std::optional<std::string_view> text_before(std::string_view name, std::string_view ending) {
    if (!name.ends_with(ending)) {
        return std::nullopt;
    }
    name.remove_suffix(ending.size());
    const bool is_apart = name.empty() || std::string_view("._: ").find(name.back()) != std::string_view::npos;
    return is_apart ? std::optional(name) : std::nullopt;
}

void match_key(std::span<const MorphNode> morphs, std::size_t key, std::string_view names,
               std::vector<KeyMatch>& found) {
    const std::vector<std::string_view> spellings = split(names, '|');
    for (std::size_t morph = 0; morph < morphs.size(); ++morph) {
        for (std::size_t target = 0; target < morphs[morph].names.size(); ++target) {
            const std::string name = lower_case(trimmed(morphs[morph].names[target]));
            for (std::size_t spelling = 0; spelling < spellings.size(); ++spelling) {
                if (const std::optional<std::string_view> prefix = text_before(name, spellings[spelling])) {
                    found.push_back({key, spelling, std::string(*prefix), {morph, target}});
                }
            }
        }
    }
}

void keep_fullest_set(std::vector<KeyMatch>& matches) {
    std::map<std::string, std::set<std::size_t>> sets;
    for (const KeyMatch& match : matches) {
        sets[match.prefix].insert(match.key);
    }
    const auto fullest = std::max_element(
        sets.begin(), sets.end(), [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
    std::erase_if(matches, [&](const KeyMatch& match) { return match.prefix != fullest->first; });
}

/// A control for each of the family's keys, still without a drive. One that the model lacks has no binds.
std::vector<Control> controls_of(const Family& family, std::span<const MorphNode> morphs) {
    const std::vector<std::string_view> keys = split(family.keys, ' ');
    std::vector<KeyMatch> matches;
    for (std::size_t key = 0; key < keys.size(); ++key) {
        match_key(morphs, key, keys[key], matches);
    }
    if (family.is_bare) {
        keep_fullest_set(matches);
    }
    // Of a mesh's targets for one key, the one with the usual and shortest name moves.
    std::stable_sort(matches.begin(), matches.end(), [](const KeyMatch& a, const KeyMatch& b) {
        return std::pair(a.spelling, a.prefix.size()) < std::pair(b.spelling, b.prefix.size());
    });
    std::vector<Control> controls(keys.size());
    std::set<std::pair<std::size_t, std::size_t>> bound;
    for (const KeyMatch& match : matches) {
        if (bound.emplace(match.key, match.bind.morph).second) {
            Control& control = controls[match.key];
            control.binds.push_back(match.bind);
            control.name = morphs[control.binds.front().morph].names[control.binds.front().target];
        }
    }
    return controls;
}

/// Each of these gives the controls their drives, and returns whether they can open a mouth.
bool drive_visemes(std::vector<Control>& controls) {
    const std::size_t first = viseme_count - controls.size();
    Visemes present;
    for (std::size_t key = 0; key < controls.size(); ++key) {
        present[first + key] = !controls[key].binds.empty();
    }
    for (std::size_t key = 0; key < controls.size(); ++key) {
        controls[key].drive = viseme_drive(first + key, present);
    }
    return (present >> first_vowel).any();
}

bool drive_arkit(MouthRig& rig, const std::optional<JawBone>& jaw) {
    const auto has = [&](ArkitKey key) { return !rig.controls[static_cast<std::size_t>(key)].binds.empty(); };
    for (std::size_t key = 0; key < arkit_keys.size(); ++key) {
        rig.controls[key].drive = arkit_drive(arkit_keys.at(key), has(ArkitKey::close));
    }
    if (!has(ArkitKey::jaw_open) && jaw) {
        rig.jaw = jaw;
        rig.title += " and a jaw bone";
        if (has(ArkitKey::close)) {
            rig.jaw->drive = [](const MouthPose& pose) { return pose.jaw; };
        }
    }
    return has(ArkitKey::jaw_open) || jaw;
}

bool drive_drawings(std::vector<Control>& controls) {
    const auto has = [&](char letter) { return !controls[static_cast<std::size_t>(letter - 'A')].binds.empty(); };
    for (std::size_t key = 0; key < controls.size(); ++key) {
        controls[key].drive = drawing_drive(key, has('G'), has('H'));
    }
    constexpr std::string_view basic = "ABCDEF";
    return std::all_of(basic.begin(), basic.end(), has);
}

bool drive_controls(MouthRig& rig, const std::optional<JawBone>& jaw) {
    switch (rig.kind) {
    case RigKind::arkit:
        return drive_arkit(rig, jaw);
    case RigKind::rhubarb:
        return drive_drawings(rig.controls);
    case RigKind::key:
        rig.controls.front().drive = opening_drive();
        return true;
    default:
        return drive_visemes(rig.controls);
    }
}

/// VRoid's keys end in MMD's letters, for one, and are still only one rig.
bool is_found_again(const MouthRig& rig, const MouthRig& earlier) {
    const auto is_same = [](const Control& a, const Control& b) { return a.name == b.name; };
    return rig.kind == earlier.kind ||
           std::find_first_of(rig.controls.begin(), rig.controls.end(), earlier.controls.begin(),
                              earlier.controls.end(), is_same) != rig.controls.end();
}

} // namespace

std::vector<MouthRig> key_rigs(const std::vector<MorphNode>& morphs, const std::optional<JawBone>& jaw) {
    std::vector<MouthRig> rigs;
    for (const Family& family : key_families) {
        MouthRig rig{family.kind, std::string(family.title), morphs, controls_of(family, morphs)};
        const bool opens = drive_controls(rig, jaw);
        std::erase_if(rig.controls, [](const Control& control) { return control.binds.empty(); });
        const bool is_new =
            std::none_of(rigs.begin(), rigs.end(), [&](const MouthRig& other) { return is_found_again(rig, other); });
        if (opens && is_new && rig.controls.size() >= family.least) {
            rigs.push_back(std::move(rig));
        }
    }
    return rigs;
}

} // namespace troupe::scene
