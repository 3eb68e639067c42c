#pragma once

#include "jstudio/player/performance.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

/// JStudio's values as positions and rotations, and back. Angles are in degrees.
namespace troupe::jstudio {

struct Pose {
    glm::dvec3 position{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
    double fov = 0;
};

/// A camera's values on one tick.
struct View {
    glm::dvec3 position{0};
    glm::dvec3 target{0};
    double roll = 0;
    double fov = 0;
};

/// An actor's values on one tick.
struct Placement {
    glm::dvec3 translation{0};
    glm::dvec3 rotation{0};
    glm::dvec3 scale{1};
};

/// A tick past the end has the last one's values, and a value that isn't finite is 0.
[[nodiscard]] double value_at(const Performance& performance, std::size_t block, std::size_t slot, std::size_t tick);
[[nodiscard]] View view_at(const Performance& performance, std::size_t camera, std::size_t tick);
[[nodiscard]] Placement placement_at(const Performance& performance, std::size_t actor, std::size_t tick);

/// The field of view is brought within what glTF and Blender take.
[[nodiscard]] Pose pose_of(const View& view);
[[nodiscard]] Pose pose_of(const Placement& placement);
[[nodiscard]] Pose pose_of(const Origin& origin);

/// `local`, seen from outside a parent that only moves and turns.
[[nodiscard]] Pose operator*(const Pose& parent, Pose local);
[[nodiscard]] Pose inverse(const Pose& rigid);

/// The roll that gives a view this rotation, and of its spellings the nearest to `close_to`.
[[nodiscard]] double roll_of(const View& view, const glm::dquat& rotation, double close_to);

/// The angles for Rz · Ry · Rx that lie nearest to `close_to`.
[[nodiscard]] glm::dvec3 angles_of(const glm::dquat& rotation, const glm::dvec3& close_to);

/// For each pose, whether it is far from the one before, beside how fast its neighbours move: a cut.
[[nodiscard]] std::vector<bool> find_jumps(std::span<const Pose> poses, std::span<const double> times);

/// The camera that the game looks through.
[[nodiscard]] std::optional<std::size_t> main_camera(const Stb& stb);

/// Whether an object is an actor or particle with a place in the scene.
[[nodiscard]] bool has_marker(const Object& object, Game game);

/// Plays a scene in its own space, with a fixed hold, as an export and its import must agree on.
[[nodiscard]] Performance perform_locally(const Stb& stb, Setting setting);

} // namespace troupe::jstudio
