#pragma once

#include "core/text/names.hpp"
#include "scene/scene.hpp"

/// Joints, and how a pose places them.
namespace troupe::jstudio::j3d {

inline constexpr double frames_per_second = 30;

/// Files store an angle as a 16-bit number.
inline constexpr float degrees_per_unit = 180.0F / 32768;

/// A clip has this many tracks for each joint: scale, rotation and translation along x, then y, then z.
inline constexpr std::size_t tracks_a_joint = 9;

enum class Quantity { scale, rotation, translation };

[[nodiscard]] constexpr Quantity quantity_of(std::size_t track) {
    return static_cast<Quantity>(track % 3);
}

/// A joint within its parent. The rotation is Rz · Ry · Rx, in degrees.
struct Local {
    glm::vec3 scale{1};
    glm::vec3 rotation{0};
    glm::vec3 translation{0};

    /// By a track's number.
    [[nodiscard]] float& operator[](std::size_t track);
    [[nodiscard]] float operator[](std::size_t track) const { return Local(*this)[track]; }
    bool operator==(const Local&) const = default;
};

/// One Local for each joint.
using JointPoses = std::vector<Local>;

/// How a joint's scale reaches its children. The names are those of the programs that the models came from.
enum class ScaleRule { basic, softimage, maya };
inline constexpr auto scale_rule_names = std::to_array<Named<ScaleRule>>(
    {{ScaleRule::basic, "basic"}, {ScaleRule::softimage, "softimage"}, {ScaleRule::maya, "maya"}});

struct Joint {
    std::string name;
    scene::Link parent; ///< It comes before its child.
    bool compensates = false;
    Local rest;
};

struct Skeleton {
    ScaleRule rule = ScaleRule::basic;
    std::vector<Joint> joints;

    [[nodiscard]] JointPoses rest() const;

    /// The joint with this name.
    [[nodiscard]] scene::Link find(std::string_view name) const;

    /// Whether `joint` is `top` or lies below it.
    [[nodiscard]] bool is_within(std::size_t joint, std::size_t top) const;
};

/// Under every scale rule, a joint's matrix within its parent is T · undone⁻¹ · R · S.
struct Hinge {
    scene::Transform transform;
    glm::vec3 undone{1}; ///< The part of the parent's scale that doesn't reach the joint's axes.

    [[nodiscard]] glm::dmat4 matrix() const;
};

/// The hinge of the next joint. `earlier` has those of the joints before it, and `pose` must be complete up to the
/// joint.
[[nodiscard]] Hinge hinge_of(const Skeleton& skeleton, const JointPoses& pose, std::span<const Hinge> earlier);
[[nodiscard]] std::vector<Hinge> hinges_of(const Skeleton& skeleton, const JointPoses& pose);

/// Each joint's matrix in the model's own space.
[[nodiscard]] std::vector<glm::dmat4> matrices_of(const Skeleton& skeleton, const JointPoses& pose);

/// The pose in which the joints have these matrices. A joint keeps its values from `expected` unless they put it
/// elsewhere. Otherwise its angles are those nearest to `before`.
[[nodiscard]] JointPoses solve_pose(const Skeleton& skeleton, std::span<const glm::dmat4> matrices,
                                    const JointPoses& expected, const JointPoses& before);

} // namespace troupe::jstudio::j3d
