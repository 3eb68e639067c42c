#pragma once

#include "scene/scene.hpp"

/// Which node of a skeleton is which part of a person.
namespace troupe::scene {

namespace role {
/// A limb's three joints follow one another, and each comes after the joint that it hangs from.
enum Role : std::size_t {
    hips,
    left_thigh,
    left_calf,
    left_foot,
    right_thigh,
    right_calf,
    right_foot,
    spine,
    chest,
    neck,
    head,
    left_shoulder,
    left_arm,
    left_forearm,
    left_hand,
    right_shoulder,
    right_arm,
    right_forearm,
    right_hand,
    count,
};

/// The first joint of each limb.
inline constexpr std::array<std::size_t, 4> limbs{left_thigh, right_thigh, left_arm, right_arm};
} // namespace role

using Roles = std::array<Link, role::count>;

struct Humanoid {
    Roles nodes;
    std::string matched_by; ///< As `Mixamo names`.
};

/// The skeleton standing: at rest or, if that is no person's pose, on the first frame of the clip.
struct Stance {
    std::vector<glm::mat4> world;
    bool is_rest = true;
};

[[nodiscard]] Stance stance_of(const Scene& scene, const Clip& clip, const Roles& nodes);

/// The roles that a VRM or VRMA file gives its nodes. None for other glTF files.
[[nodiscard]] Roles vrm_roles(const Json& gltf, std::size_t nodes);

/// Takes the roles in `given`, and finds the others by their names or else by the skeleton's shape.
/// What can't be found stays empty: see `missing_roles`.
[[nodiscard]] Humanoid match_humanoid(const Scene& scene, const Clip& clip, const Roles& given);

/// The hips and the limbs are needed. The spine, neck, head and shoulders aren't.
[[nodiscard]] std::vector<std::size_t> missing_roles(const Roles& nodes);

/// Finds two legs and two arms among nodes with any names.
[[nodiscard]] Roles match_by_shape(const Scene& scene, const Clip& clip);

/// Whether `node` is `ancestor`, or hangs from it.
[[nodiscard]] bool is_below(const Scene& scene, Link node, std::size_t ancestor);

/// The lowest node that both are below.
[[nodiscard]] Link common_ancestor(const Scene& scene, std::size_t a, std::size_t b);

} // namespace troupe::scene
