#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/head.hpp"
#include "sonic/rules.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace troupe::sonic {
namespace {

constexpr std::uint16_t face_channels = Motion::points | Motion::normals;
constexpr int channel_count_mask = 0xf;
bool all_finite(std::span<const Vector> vectors) {
    return std::all_of(vectors.begin(), vectors.end(),
                       [](const Vector& v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); });
}

Finding not_finite(const Rule& rule, const std::string& pointer) {
    return rule.at(pointer, "a point isn't a finite number, so its polygons can't be drawn");
}

void check_attach(Findings& findings, const Attach& attach, const std::string& pointer) {
    if (!all_finite(attach.points)) {
        findings.push_back(not_finite(rules::model_not_finite, pointer + "/points"));
    }
    for (std::size_t s = 0; s < attach.mesh_sets.size(); ++s) {
        const MeshSet& set = attach.mesh_sets[s];
        const Place place{.pointer = fmt::format("{}/mesh_sets/{}", pointer, s)};
        std::size_t needed = 0;
        for (const Polygon& polygon : set.polygons) {
            for (const std::size_t index : polygon.indices) {
                needed = std::max(needed, index + 1);
            }
        }
        if (needed > attach.points.size()) {
            findings.push_back(
                rules::past_points.in(place, "a polygon uses point {}, but the model has {}; the game reads past them",
                                      needed - 1, counted(attach.points.size(), "point")));
        }
        if (set.material >= attach.materials.size() && !attach.materials.empty()) {
            findings.push_back(
                rules::past_materials.in(place, "it uses material {}, but the model has {}; the game reads past them",
                                         set.material, counted(attach.materials.size(), "material")));
        }
    }
}

/// Whether one node's keys fit its model. The game blends as many points as the model has.
void check_node_fit(Findings& findings, const Node& node, const NodeMotion& entry, const Place& place) {
    if (!node.attach) {
        findings.push_back(rules::node_without_model.in(
            place, "the head's node has no model, and the face code follows that null pointer"));
    }
    if (!entry.points.empty() && entry.points.front().value.size() != point_count(node)) {
        findings.push_back(
            rules::point_count.in(place, "its keys have {}, but the head's node has {}; the face would be garbled",
                                  counted(entry.points.front().value.size(), "point"), point_count(node)));
    }
}

void check_key_count(Findings& findings, std::size_t keys, std::optional<Character> character) {
    const auto usual = static_cast<std::size_t>(expression_count(character.value_or(Character::sonic)));
    if (keys >= usual || (!character && keys == static_cast<std::size_t>(expression_count(Character::big)))) {
        return;
    }
    findings.push_back(rules::too_few_keys.as(character ? Severity::error : Severity::warning)
                           .at("/nodes", "an animated node has {}, but {} uses {}; the game reads past the last",
                               counted(keys, "key"), character ? info_of(*character).title : "a face", usual));
}

} // namespace

Findings check(const Model& model) {
    Findings findings;
    if (!model.nodes.empty() && model.nodes.front().label.empty()) {
        findings.push_back(
            rules::no_label.at("/nodes/0/label", "the root node has no label, so a mod's data file can't name it"));
    }
    std::set<std::string_view> labels;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const Node& node = model.nodes[i];
        if (!node.label.empty() && !labels.insert(node.label).second) {
            findings.push_back(rules::duplicate_label.at(
                fmt::format("/nodes/{}/label", i),
                "two nodes are labelled {}, and the Mod Loader finds only one of them", in_quotes(node.label)));
        }
        if (node.attach) {
            check_attach(findings, *node.attach, fmt::format("/nodes/{}/attach", i));
        }
    }
    return findings;
}

Findings check(const Motion& motion) {
    Findings findings;
    if (const int count = std::popcount(motion.channels); count != (motion.flags & channel_count_mask)) {
        findings.push_back(rules::channel_count.at(
            "/flags", "the flags count {} channels, but the motion has {}; the game may misread it",
            motion.flags & channel_count_mask, count));
    }
    for (std::size_t i = 0; i < motion.nodes.size(); ++i) {
        const std::vector<ShapeKey>& keys = motion.nodes[i].points;
        const auto bad = std::find_if(keys.begin(), keys.end(), [](const ShapeKey& k) { return !all_finite(k.value); });
        if (bad != keys.end()) {
            findings.push_back(
                not_finite(rules::motion_not_finite, fmt::format("/nodes/{}/points/{}", i, bad - keys.begin())));
        }
    }
    return findings;
}

Findings check_fit(const Model& model, const Motion& motion, std::optional<Character> character) {
    const std::size_t keys = expression_count(motion);
    if (keys == 0) {
        return {rules::no_expressions.at("/nodes", "the motion has no point keys, so it holds no expressions")};
    }
    Findings findings;
    if (motion.channels != face_channels) {
        findings.push_back(rules::odd_channels.at(
            "/channels", "every stock face has the channels points and normals, and the face code may misread others"));
    }
    if (motion.nodes.size() != model.nodes.size()) {
        findings.push_back(rules::node_count.at(
            "/nodes", "the motion is for {}, but the head has {}, and the game pairs them in order",
            counted(motion.nodes.size(), "node"), model.nodes.size()));
        return findings;
    }
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        check_node_fit(findings, model.nodes[i], motion.nodes[i], {.pointer = fmt::format("/nodes/{}", i)});
    }
    check_key_count(findings, keys, character);
    return findings;
}

Findings check_node_motion_fit(const Model& model, const Motion& motion) {
    constexpr std::uint32_t not_in_node_motions = 0x40;
    const auto moved =
        static_cast<std::size_t>(std::count_if(model.nodes.begin(), model.nodes.end(), [](const Node& node) {
            return (node.flags & not_in_node_motions) == 0;
        }));
    if (motion.nodes.size() == moved || motion.nodes.size() == model.nodes.size()) {
        return {};
    }
    return {rules::other_model.at("/nodes", "the motion is for {}, but the model has {}",
                                  counted(motion.nodes.size(), "node"), moved)};
}

void refuse_errors(const Findings& findings) {
    for (const Finding& finding : findings) {
        if (finding.severity == Severity::error) {
            fail("{}{}{}", finding.place.pointer, finding.place.pointer.empty() ? "" : ": ", finding.message);
        }
    }
}

void require_fit(const Head& head) {
    Findings findings = check_fit(head.model, head.motion);
    std::erase_if(findings, [](const Finding& finding) {
        return finding.code == rules::node_without_model.code;
    }); // Only the game minds.
    refuse_errors(findings);
}

} // namespace troupe::sonic
