#include "jstudio/j3d/skeleton.hpp"

#include "jstudio/stb/scene/pose.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::jstudio::j3d {
namespace {

glm::dmat3 stretch(const glm::dvec3& scale) {
    return {scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z};
}

/// A scale of 0 can't be undone, and leaves nothing to see anyway.
glm::vec3 invertible(glm::vec3 scale) {
    for (int axis = 0; axis < 3; ++axis) {
        scale[axis] = std::abs(scale[axis]) > 1e-9F ? scale[axis] : 1;
    }
    return scale;
}

double size_of(const glm::dmat4& matrix) {
    return std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
}

/// Whether it presses everything flat, which is how clips hide a part.
bool is_flat(const glm::dmat3& m) {
    const double widest = std::max({glm::length(glm::cross(m[0], m[1])), glm::length(glm::cross(m[1], m[2])),
                                    glm::length(glm::cross(m[2], m[0]))});
    return std::abs(glm::determinant(m)) <= 1e-3 * widest || widest < 1e-6;
}

/// The margins allow for a trip through Blender: about 0.03°, and a fiftieth of a unit.
bool is_same_place(const glm::dmat4& a, const glm::dmat4& b) {
    return size_of(a - b) <= 5e-4 * size_of(b) + 1e-4 && glm::length(a[3] - b[3]) <= 0.02;
}

} // namespace

float& Local::operator[](std::size_t track) {
    const auto axis = static_cast<int>(track % tracks_a_joint / 3);
    const Quantity quantity = quantity_of(track);
    return (quantity == Quantity::scale ? scale : quantity == Quantity::rotation ? rotation : translation)[axis];
}

JointPoses Skeleton::rest() const {
    JointPoses pose(joints.size());
    std::transform(joints.begin(), joints.end(), pose.begin(), [](const Joint& joint) { return joint.rest; });
    return pose;
}

scene::Link Skeleton::find(std::string_view name) const {
    const auto found = std::find_if(joints.begin(), joints.end(), [&](const Joint& each) { return each.name == name; });
    return found != joints.end() ? scene::Link(found - joints.begin()) : std::nullopt;
}

bool Skeleton::is_within(std::size_t joint, std::size_t top) const {
    scene::Link at = joint;
    while (at && *at != top) {
        at = joints[*at].parent;
    }
    return at.has_value();
}

glm::dmat4 Hinge::matrix() const {
    glm::dmat4 result(stretch(1.0 / glm::dvec3(undone)) * glm::mat3_cast(glm::dquat(transform.rotation)) *
                      stretch(transform.scale));
    result[3] = glm::dvec4(transform.translation, 1);
    return result;
}

Hinge hinge_of(const Skeleton& skeleton, const JointPoses& pose, std::span<const Hinge> earlier) {
    const Joint& joint = skeleton.joints[earlier.size()];
    const Local& local = pose[earlier.size()];
    Hinge hinge{{local.translation, glm::quat(glm::radians(local.rotation)), local.scale}};
    if (joint.parent && skeleton.rule == ScaleRule::softimage) {
        const glm::vec3 above = earlier[*joint.parent].transform.scale;
        hinge.undone = invertible(above);
        hinge.transform.scale *= above;
    } else if (joint.parent && skeleton.rule == ScaleRule::maya && joint.compensates) {
        hinge.undone = invertible(pose[*joint.parent].scale);
    }
    return hinge;
}

std::vector<Hinge> hinges_of(const Skeleton& skeleton, const JointPoses& pose) {
    std::vector<Hinge> hinges;
    hinges.reserve(pose.size());
    while (hinges.size() < skeleton.joints.size()) {
        hinges.push_back(hinge_of(skeleton, pose, hinges));
    }
    return hinges;
}

std::vector<glm::dmat4> matrices_of(const Skeleton& skeleton, const JointPoses& pose) {
    std::vector<glm::dmat4> matrices;
    for (const Hinge& hinge : hinges_of(skeleton, pose)) {
        const scene::Link parent = skeleton.joints[matrices.size()].parent;
        matrices.push_back(parent ? matrices[*parent] * hinge.matrix() : hinge.matrix());
    }
    return matrices;
}

JointPoses solve_pose(const Skeleton& skeleton, std::span<const glm::dmat4> matrices, const JointPoses& expected,
                      const JointPoses& before) {
    JointPoses pose = expected;
    std::vector<Hinge> hinges;
    // Below a flat joint, nothing can be seen, and what Blender exports there is noise. So is its own rotation.
    std::vector<bool> is_hidden;
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        const scene::Link parent = skeleton.joints[joint].parent;
        const bool is_below_flat = parent && is_hidden[*parent];
        is_hidden.push_back(is_below_flat || is_flat(matrices[joint]));
        const glm::dmat4 above = parent ? matrices[*parent] : glm::dmat4(1);
        const Hinge old = hinge_of(skeleton, pose, hinges);
        const glm::dmat4 unchanged = above * old.matrix();
        if (!is_below_flat && !(is_hidden.back() && is_flat(unchanged)) && !is_same_place(matrices[joint], unchanged)) {
            const glm::dmat4 within = glm::inverse(above) * matrices[joint];
            const scene::Transform found = scene::to_transform(glm::mat4(stretch(old.undone) * glm::dmat3(within)));
            pose[joint] = {skeleton.rule == ScaleRule::softimage ? found.scale / old.undone : found.scale,
                           angles_of(glm::dquat(found.rotation), before[joint].rotation), within[3]};
        }
        hinges.push_back(hinge_of(skeleton, pose, hinges));
    }
    return pose;
}

} // namespace troupe::jstudio::j3d
