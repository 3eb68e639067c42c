#include "scene/retarget/humanoid.hpp"

#include <algorithm>

namespace troupe::scene {
namespace {

/// Two branches that leave one node and are as long as each other.
struct LimbPair {
    std::size_t parent = 0;
    std::array<std::size_t, 2> tops{};
    float length = 0;
};

/// A limb's upper joint, the joint in its middle and the one at its end; and the joints before and after those.
struct ShapedLimb {
    std::array<std::size_t, 3> joints{};
    Link before;
    std::size_t tip = 0;
};

class ShapeMatcher {
public:
    ShapeMatcher(const Scene& scene, const Clip& clip)
        : scene_(scene), world_(world_matrices(scene)), clip_(clip), children_(scene.nodes.size()),
          reach_(scene.nodes.size()) {
        std::vector<std::size_t> roots;
        for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
            if (!scene.nodes[node].skin && !scene.nodes[node].camera) {
                (scene.nodes[node].parent ? children_[*scene.nodes[node].parent] : roots).push_back(node);
            }
        }
        for (const std::size_t root : roots) {
            measure(root);
        }
    }

    Roles match() {
        std::stable_sort(pairs_.begin(), pairs_.end(),
                         [](const LimbPair& a, const LimbPair& b) { return a.length > b.length; });
        Roles nodes;
        if (pairs_.empty()) {
            return nodes;
        }
        constexpr float shortest_share = 0.35F;
        const auto other = std::find_if(pairs_.begin() + 1, pairs_.end(), [&](const LimbPair& pair) {
            return pair.parent != pairs_[0].parent && pair.length > shortest_share * pairs_[0].length &&
                   common_ancestor(scene_, pair.parent, pairs_[0].parent);
        });
        if (other == pairs_.end()) {
            // With one pair, a refusal can still say what is missing: legs hang below the node that they leave.
            const bool hangs =
                at(chain_from(pairs_[0].tops[0]).back()).y < at(pairs_[0].parent).y - 0.8F * pairs_[0].length;
            assign(nodes, pairs_[0], hangs ? role::left_thigh : role::left_arm,
                   hangs ? role::right_thigh : role::right_arm);
            nodes[role::hips] = hangs ? Link(pairs_[0].parent) : Link();
            return nodes;
        }
        const bool are_legs = depth_of(pairs_[0].parent) <= depth_of(other->parent);
        const LimbPair& legs = are_legs ? pairs_[0] : *other;
        const LimbPair& arms = are_legs ? *other : pairs_[0];
        nodes[role::hips] = common_ancestor(scene_, legs.parent, arms.parent);
        assign(nodes, legs, role::left_thigh, role::right_thigh);
        assign(nodes, arms, role::left_arm, role::right_arm);
        assign_trunk(nodes, arms);
        choose_sides(nodes, limb_from(legs.tops[0]));
        return nodes;
    }

private:
    [[nodiscard]] glm::vec3 at(Link node) const { return world_[node.value_or(0)][3]; }

    [[nodiscard]] float branch_length(std::size_t node) const {
        return glm::distance(at(node), at(scene_.nodes[node].parent)) + reach_[node];
    }

    [[nodiscard]] std::size_t depth_of(std::size_t node) const {
        const Link parent = scene_.nodes[node].parent;
        return parent ? 1 + depth_of(*parent) : 0;
    }

    /// The longest way down from a node.
    [[nodiscard]] std::vector<std::size_t> chain_from(std::size_t top) const {
        std::vector<std::size_t> chain{top};
        while (!children_[chain.back()].empty()) {
            chain.push_back(children_[chain.back()].front());
        }
        return chain;
    }

    /// Sorts the children, longest first, and notes a pair among them. Returns the longest pair at or below the node.
    float measure(std::size_t node) {
        std::vector<std::size_t>& below = children_[node];
        std::map<std::size_t, float> inner;
        float longest = 0;
        for (const std::size_t child : below) {
            longest = std::max(longest, inner[child] = measure(child));
        }
        std::stable_sort(below.begin(), below.end(),
                         [&](std::size_t a, std::size_t b) { return branch_length(a) > branch_length(b); });
        reach_[node] = below.empty() ? 0 : branch_length(below.front());

        // A spine is no limb, however long: it holds the arms. An arm holds only fingers.
        std::vector<std::size_t> limbs = below;
        std::erase_if(limbs, [&](std::size_t top) {
            return inner[top] > 0.4F * branch_length(top) || chain_from(top).size() < 3;
        });
        for (std::size_t i = 0; i + 1 < limbs.size(); ++i) {
            if (const float length = branch_length(limbs[i + 1]); length > 0.85F * branch_length(limbs[i])) {
                pairs_.push_back({node, {limbs[i], limbs[i + 1]}, length});
                return std::max(longest, length);
            }
        }
        return longest;
    }

    /// The length of the shorter of a limb's two bones. With a step of 2, each has a twist bone in its middle.
    [[nodiscard]] float shorter_bone(std::span<const std::size_t> chain, std::size_t step) const {
        float shorter = std::numeric_limits<float>::max();
        for (const std::size_t i : {std::size_t{0}, step}) {
            const glm::vec3 bone = at(chain[i + step]) - at(chain[i]);
            const bool is_halved =
                glm::distance(at(chain[i + 1]), at(chain[i]) + bone / 2.0F) < 0.02F * glm::length(bone);
            shorter = std::min(shorter, step == 1 || is_halved ? glm::length(bone) : 0);
        }
        return shorter;
    }

    /// The two longest bones in a row. A collarbone may be as long as a forearm, so the later of equals wins.
    [[nodiscard]] ShapedLimb limb_from(std::size_t top) const {
        const std::vector<std::size_t> chain = chain_from(top);
        ShapedLimb limb{.tip = chain.back()};
        float best = 0;
        for (const std::size_t step : {std::size_t{1}, std::size_t{2}}) {
            for (std::size_t i = 0; i + 2 * step < chain.size(); ++i) {
                const float length = shorter_bone(std::span(chain).subspan(i), step);
                if (length >= 0.88F * best) {
                    best = std::max(best, length);
                    limb.joints = {chain[i], chain[i + step], chain[i + 2 * step]};
                    limb.before = i > 0 ? Link(chain[i - 1]) : Link();
                }
            }
        }
        return limb;
    }

    void assign(Roles& nodes, const LimbPair& pair, std::size_t left, std::size_t right) const {
        for (const std::size_t first : {left, right}) {
            const ShapedLimb limb = limb_from(pair.tops.at(first == left ? 0 : 1));
            std::copy(limb.joints.begin(), limb.joints.end(), &nodes.at(first));
            if (first >= role::left_arm) {
                nodes.at(first - 1) = limb.before;
            }
        }
    }

    void assign_trunk(Roles& nodes, const LimbPair& arms) const {
        nodes[role::chest] = arms.parent;
        for (Link node = scene_.nodes[arms.parent].parent; node && node != nodes[role::hips];
             node = scene_.nodes[*node].parent) {
            nodes[role::spine] = node;
        }
        for (const std::size_t child : children_[arms.parent]) {
            if (child != arms.tops[0] && child != arms.tops[1]) {
                // The last node of three or more only marks the top of the head.
                const std::vector<std::size_t> chain = chain_from(child);
                nodes[role::neck] = child;
                nodes[role::head] =
                    chain[chain.size() > 2 ? std::min<std::size_t>(chain.size() - 2, 3) : chain.size() - 1];
                return;
            }
        }
    }

    /// Toes point forward. Without them, a skeleton faces the way that glTF says, or that Blender's does.
    void choose_sides(Roles& nodes, const ShapedLimb& leg) {
        world_ = stance_of(scene_, clip_, nodes).world;
        const glm::vec3 up =
            glm::normalize(at(nodes[role::chest]) - (at(nodes[role::left_foot]) + at(nodes[role::right_foot])) / 2.0F);
        glm::vec3 forward = at(leg.tip) - at(leg.joints[2]);
        forward -= up * glm::dot(forward, up);
        if (glm::length(forward) < 0.05F * glm::distance(at(leg.joints[0]), at(leg.joints[2]))) {
            forward = std::abs(up.z) > std::abs(up.y) ? glm::vec3(0, -1, 0) : glm::vec3(0, 0, 1);
        }
        const glm::vec3 left = glm::cross(up, forward);
        if (glm::dot(at(nodes[role::left_thigh]) - at(nodes[role::right_thigh]), left) < 0) {
            std::swap_ranges(&nodes[role::left_thigh], &nodes[role::right_thigh], &nodes[role::right_thigh]);
        }
        if (glm::dot(at(nodes[role::left_arm]) - at(nodes[role::right_arm]), left) < 0) {
            std::swap_ranges(&nodes[role::left_shoulder], &nodes[role::right_shoulder], &nodes[role::right_shoulder]);
        }
    }

    const Scene& scene_;
    std::vector<glm::mat4> world_;
    const Clip& clip_;
    std::vector<std::vector<std::size_t>> children_;
    std::vector<float> reach_;
    std::vector<LimbPair> pairs_;
};

} // namespace

Roles match_by_shape(const Scene& scene, const Clip& clip) {
    return ShapeMatcher(scene, clip).match();
}

} // namespace troupe::scene
