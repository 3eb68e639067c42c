#pragma once

#include "scene/retarget/humanoid.hpp"

namespace troupe::scene {

/// A person's pose, free of any skeleton's axes, units and rest pose. Y is up, and the rest pose faces +Z.
struct HumanPose {
    /// How far each part has turned in the world, from a T-pose with straight limbs.
    std::array<glm::quat, role::count> turns{};

    /// The point between the thighs, in lengths of a leg.
    glm::vec3 waist{};
};

/// Reads poses from a clip on a skeleton that has all the roles that are needed.
class PoseReader {
public:
    PoseReader(const Scene& scene, const Clip& clip, const Roles& nodes);

    [[nodiscard]] HumanPose at(double seconds) const;

    /// The waist's height at rest, if the skeleton then stands on the floor.
    [[nodiscard]] std::optional<float> standing_height() const { return standing_height_; }

private:
    void orient(const Stance& stance);
    void straighten(const Stance& stance, std::size_t limb);
    [[nodiscard]] glm::vec3 place(std::span<const glm::mat4> world, std::size_t joint) const;

    const Scene& scene_;
    const Clip& clip_;
    std::array<std::size_t, role::count> nodes_{};
    glm::quat upright_{1, 0, 0, 0};               ///< From the file's axes to ours.
    std::array<glm::quat, role::count> from_t_{}; ///< From the T-pose to each node's own axes.
    float leg_ = 1;
    std::optional<float> standing_height_;
};

/// Where a limb points in the T-pose.
[[nodiscard]] glm::vec3 limb_direction(std::size_t limb);

} // namespace troupe::scene
