#include "scene/mouth/jaw_bone.hpp"

#include "scene/gltf/items.hpp"
#include "scene/mouth/drives.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>

namespace troupe::scene {
namespace {

Link declared_jaw(JsonView root, std::size_t nodes) {
    if (const auto node = find_below(root, {"extensions", "VRMC_vrm", "humanoid", "humanBones", "jaw", "node"})) {
        return index_into(*node, nodes, "nodes");
    }
    const std::optional<JsonView> humanoid = find_below(root, {"extensions", "VRM", "humanoid"});
    for (const JsonView& bone : humanoid ? humanoid->items_of("humanBones") : std::vector<JsonView>()) {
        if (bone.get<std::string>("bone", "") == "jaw" && bone.get("node", -1) >= 0) {
            return index_into(bone["node"], nodes, "nodes");
        }
    }
    return std::nullopt;
}

bool is_jaw_name(std::string_view given) {
    constexpr std::array jaws{"jaw", "mandible", "あご", "顎"};
    constexpr std::array others{"upper", "end", "tip", "nub", "target", "left", "right", "jaw.l", "jaw.r", "上"};
    const std::string name = lower_case(given);
    const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    return std::any_of(jaws.begin(), jaws.end(), has) && std::none_of(others.begin(), others.end(), has);
}

class NodeTree {
public:
    explicit NodeTree(JsonView root) : nodes_(root.items_of("nodes")), parents_(nodes_.size()) {
        for (std::size_t parent = 0; parent < nodes_.size(); ++parent) {
            for (const JsonView& child : nodes_[parent].items_of("children")) {
                parents_[index_into(child, nodes_.size(), "nodes")] = parent;
            }
        }
    }

    [[nodiscard]] std::span<const JsonView> nodes() const { return nodes_; }

    /// The parent first.
    [[nodiscard]] std::vector<std::size_t> ancestors(std::size_t node) const {
        std::vector<std::size_t> chain;
        for (Link at = parents_[node]; at; at = parents_[*at]) {
            chain.push_back(*at);
            if (chain.size() > limits::nesting) {
                nodes_[node].fail(fmt::format("its parents form a loop, or are over {} deep", limits::nesting));
            }
        }
        return chain;
    }

private:
    std::vector<JsonView> nodes_;
    std::vector<Link> parents_;
};

/// A bone that bends a skin comes before a control or a mesh, and then the one nearest the head.
Link named_jaw(JsonView root, const NodeTree& tree) {
    std::vector<bool> is_joint(tree.nodes().size());
    for (const JsonView& skin : root.items_of("skins")) {
        for (const JsonView& joint : skin.items_of("joints")) {
            is_joint[index_into(joint, is_joint.size(), "nodes")] = true;
        }
    }
    std::vector<std::array<std::size_t, 4>> ranked;
    for (std::size_t node = 0; node < is_joint.size(); ++node) {
        if (const auto name = tree.nodes()[node].get<std::string>("name", ""); is_jaw_name(name)) {
            ranked.push_back({is_joint[node] ? 0U : 1U, tree.ancestors(node).size(), name.size(), node});
        }
    }
    return ranked.empty() ? Link() : std::min_element(ranked.begin(), ranked.end())->back();
}

/// Which way the face looks. The chin tells, if the jaw has children. Otherwise the format's own rule does.
glm::vec3 facing(JsonView root, const NodeTree& tree, std::size_t jaw, const glm::mat3& jaw_to_world) {
    glm::vec3 chin(0);
    for (const JsonView& child : tree.nodes()[jaw].items_of("children")) {
        chin += jaw_to_world * read_transform(tree.nodes()[child.as<std::uint32_t>()]).translation;
    }
    if (std::hypot(chin.x, chin.z) > std::abs(chin.y) / 2) {
        return std::abs(chin.x) > std::abs(chin.z) ? glm::vec3(glm::sign(chin.x), 0, 0)
                                                   : glm::vec3(0, 0, glm::sign(chin.z));
    }
    return {0, 0, find_below(root, {"extensions", "VRM"}) ? -1 : 1};
}

} // namespace

std::optional<JawBone> find_jaw_bone(JsonView root) {
    const NodeTree tree(root);
    const Link declared = declared_jaw(root, tree.nodes().size());
    const Link node = declared ? declared : named_jaw(root, tree);
    if (!node) {
        return std::nullopt;
    }
    glm::mat3 parent_to_world(1);
    for (const std::size_t ancestor : tree.ancestors(*node)) {
        parent_to_world = glm::mat3(to_matrix(read_transform(tree.nodes()[ancestor]))) * parent_to_world;
    }
    JawBone jaw{*node, tree.nodes()[*node].get<std::string>("name", "jaw"), read_transform(tree.nodes()[*node])};

    // The hinge is worked out in the parent's space, so that a mirrored parent doesn't turn the jaw upwards.
    const glm::vec3 forward = facing(root, tree, *node, parent_to_world * glm::mat3(to_matrix(jaw.rest)));
    const glm::mat3 to_parent = glm::inverse(parent_to_world);
    jaw.hinge = glm::normalize(glm::cross(to_parent * glm::vec3(0, 1, 0), to_parent * forward));
    jaw.drive = opening_drive();
    const bool can_turn = std::isfinite(glm::length(jaw.hinge) + glm::length(jaw.rest.rotation));
    return can_turn ? std::optional(std::move(jaw)) : std::nullopt;
}

} // namespace troupe::scene
