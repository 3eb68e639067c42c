#include "scene/retarget/retarget.hpp"

#include "core/fail.hpp"

namespace troupe::scene {
namespace {

glm::vec3 main_axis(const glm::vec3& direction) {
    const glm::vec3 size = glm::abs(direction);
    const int axis = size.y >= size.x && size.y >= size.z ? 1 : size.z >= size.x ? 2 : 0;
    return glm::mat3(direction[axis] < 0 ? -1 : 1)[axis];
}

glm::vec3 across(const glm::vec3& v, const glm::vec3& axis) {
    return v - axis * glm::dot(v, axis);
}

/// The turn that takes +Y to `up`, and +X as near as it can to `left`.
glm::quat frame_of(const glm::vec3& left, const glm::vec3& up) {
    const glm::vec3 y = glm::normalize(up);
    const glm::vec3 x = glm::normalize(across(left, y));
    return glm::quat_cast(glm::mat3(x, y, glm::cross(x, y)));
}

/// `turn`, and then the shortest way that makes `axis` point along `direction`.
glm::quat aimed(const glm::quat& turn, const glm::vec3& axis, const glm::vec3& direction) {
    return glm::normalize(glm::quat(turn * axis, glm::normalize(direction)) * turn);
}

} // namespace

glm::vec3 limb_direction(std::size_t limb) {
    return limb < role::spine ? glm::vec3(0, -1, 0) : glm::vec3(limb < role::right_shoulder ? 1 : -1, 0, 0);
}

PoseReader::PoseReader(const Scene& scene, const Clip& clip, const Roles& nodes) : scene_(scene), clip_(clip) {
    // A part that the skeleton lacks moves with the one that it would hang from.
    const std::size_t hips = nodes[role::hips].value();
    const Link carrier = common_ancestor(scene, nodes[role::left_arm].value(), nodes[role::right_arm].value());
    const std::size_t top =
        carrier && *carrier != hips && is_below(scene, carrier, hips) ? *carrier : nodes[role::chest].value_or(hips);
    for (std::size_t joint = 0; joint < nodes.size(); ++joint) {
        nodes_.at(joint) = nodes.at(joint).value_or(joint == role::spine ? hips : top);
    }
    nodes_[role::head] = nodes[role::head].value_or(nodes_[role::neck]);
    // A body whose arms hang from its neck would swing them with every turn of that, so the neck follows the chest.
    nodes_[role::neck] = top;

    const Stance stance = stance_of(scene, clip, nodes);
    orient(stance);
    for (const std::size_t limb : role::limbs) {
        straighten(stance, limb);
    }
    for (std::size_t joint = 0; joint < nodes.size(); ++joint) {
        glm::quat& turn = from_t_.at(joint);
        turn = glm::conjugate(upright_ * rotation_of(stance.world[nodes_.at(joint)])) * turn;
        if (!std::isfinite(glm::length(turn)) || !std::isnormal(leg_)) {
            fail("its skeleton has no proper shape: an arm or a leg has no length, or both sides are in one place");
        }
    }
}

glm::vec3 PoseReader::place(std::span<const glm::mat4> world, std::size_t joint) const {
    return upright_ * glm::vec3(world[nodes_.at(joint)][3]);
}

void PoseReader::orient(const Stance& stance) {
    const auto at = [&](std::size_t joint) { return place(stance.world, joint); };
    const auto middle = [&](std::size_t left, std::size_t right) { return (at(left) + at(right)) / 2.0F; };
    const glm::vec3 up = main_axis(middle(role::left_arm, role::right_arm) - middle(role::left_foot, role::right_foot));
    const glm::vec3 left = across(at(role::left_thigh) - at(role::right_thigh), up);
    const bool is_askew = stance.is_rest && glm::dot(glm::normalize(left), main_axis(left)) < 0.99F;
    upright_ = glm::conjugate(frame_of(is_askew ? left : main_axis(left), up));

    const glm::vec3 waist = middle(role::left_thigh, role::right_thigh);
    const glm::vec3 spine = middle(role::left_arm, role::right_arm) - waist;
    for (std::size_t joint = 0; joint < from_t_.size(); ++joint) {
        const glm::vec3 side = joint <= role::spine ? at(role::left_thigh) - at(role::right_thigh)
                                                    : at(role::left_arm) - at(role::right_arm);
        from_t_.at(joint) = stance.is_rest ? glm::quat(1, 0, 0, 0) : frame_of(side, spine);
    }
    leg_ = 0;
    for (const std::size_t bone : {role::left_thigh, role::left_calf, role::right_thigh, role::right_calf}) {
        leg_ += glm::distance(at(bone), at(bone + 1)) / 2;
    }
    if (const float ankles = middle(role::left_foot, role::right_foot).y / leg_; ankles > -0.05F && ankles < 0.3F) {
        standing_height_ = waist.y / leg_;
    }
}

/// Swings a limb of the T-pose to where the stance has it, which corrects A-poses and spread legs.
void PoseReader::straighten(const Stance& stance, std::size_t limb) {
    constexpr float bent = 0.35F;  // The sine of 20°.
    constexpr float spread = 0.2F; // The sine of 12°.
    const bool is_leg = limb < role::spine;
    const glm::vec3 axis = limb_direction(limb);
    const glm::vec3 upper = glm::normalize(place(stance.world, limb + 1) - place(stance.world, limb));
    const glm::vec3 lower = glm::normalize(place(stance.world, limb + 2) - place(stance.world, limb + 1));
    glm::quat turn = aimed(from_t_.at(limb), axis, upper);
    // A bent limb also shows how it is twisted: knees bend backward, and elbows forward.
    if (const glm::vec3 bend = across(lower, upper); glm::length(bend) > bent) {
        const glm::vec3 hinge = turn * glm::vec3(0, 0, is_leg ? -1 : 1);
        turn =
            glm::angleAxis(std::atan2(glm::dot(glm::cross(hinge, bend), upper), glm::dot(hinge, bend)), upper) * turn;
    }
    from_t_.at(limb) = turn;
    from_t_.at(limb + 1) = aimed(turn, axis, lower);
    // Feet are flat on the floor, unless the whole leg is spread.
    if (!is_leg || (stance.is_rest && std::abs(lower.x) > spread)) {
        from_t_.at(limb + 2) = from_t_.at(limb + 1);
    }
}

HumanPose PoseReader::at(double seconds) const {
    const std::vector<glm::mat4> world = world_matrices(scene_, clip_, seconds);
    HumanPose pose{.waist = (place(world, role::left_thigh) + place(world, role::right_thigh)) / (2 * leg_)};
    for (std::size_t joint = 0; joint < nodes_.size(); ++joint) {
        pose.turns.at(joint) = glm::normalize(upright_ * rotation_of(world[nodes_.at(joint)]) * from_t_.at(joint));
    }
    // Joints may also slide, so the limbs are aimed at them.
    for (const std::size_t limb : role::limbs) {
        for (const std::size_t bone : {limb, limb + 1}) {
            pose.turns.at(bone) =
                aimed(pose.turns.at(bone), limb_direction(limb), place(world, bone + 1) - place(world, bone));
        }
    }
    float sum = glm::length(pose.waist);
    for (const glm::quat& turn : pose.turns) {
        sum += glm::length(turn);
    }
    if (!std::isfinite(sum)) {
        fail("at {:.2f} s, the skeleton has no proper pose", seconds);
    }
    return pose;
}

} // namespace troupe::scene
