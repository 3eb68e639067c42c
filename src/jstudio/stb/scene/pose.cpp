#include "jstudio/stb/scene/pose.hpp"

#include "core/fail.hpp"
#include "jstudio/pikmin2/pikmin2.hpp"
#include "jstudio/stb/pointers.hpp"
#include "scene/scene.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::jstudio {
namespace {

constexpr glm::dvec3 x_axis{1, 0, 0};
constexpr glm::dvec3 y_axis{0, 1, 0};
constexpr glm::dvec3 z_axis{0, 0, 1};

glm::dquat turn(double degrees, const glm::dvec3& axis) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

double nearest_turn(double degrees, double close_to) {
    return close_to + std::remainder(degrees - close_to, 360.0);
}

glm::dvec3 vector_at(const Performance& performance, std::size_t block, std::size_t first, std::size_t tick) {
    return {value_at(performance, block, first, tick), value_at(performance, block, first + 1, tick),
            value_at(performance, block, first + 2, tick)};
}

/// Looks down −Z with +Y up. Where that says nothing, it keeps to the world's axes.
glm::dquat look_at(const View& view) {
    const auto unit_or = [](const glm::dvec3& v, const glm::dvec3& fallback) {
        return glm::length(v) > 1e-12 ? glm::normalize(v) : fallback;
    };
    const glm::dvec3 back = unit_or(view.position - view.target, z_axis);
    const glm::dvec3 right = unit_or(glm::cross(y_axis, back), x_axis);
    return glm::quat_cast(glm::dmat3(right, glm::cross(back, right), back));
}

} // namespace

double value_at(const Performance& performance, std::size_t block, std::size_t slot, std::size_t tick) {
    const std::vector<float>* lane = performance.lane(block, slot);
    const float value = lane != nullptr && !lane->empty() ? (*lane)[std::min(tick, lane->size()) - 1] : 0;
    return std::isfinite(value) ? value : 0;
}

View view_at(const Performance& performance, std::size_t camera, std::size_t tick) {
    return {vector_at(performance, camera, property::position_x, tick),
            vector_at(performance, camera, property::target_x, tick),
            value_at(performance, camera, property::roll, tick), value_at(performance, camera, property::fov, tick)};
}

Placement placement_at(const Performance& performance, std::size_t actor, std::size_t tick) {
    return {vector_at(performance, actor, property::translation_x, tick),
            vector_at(performance, actor, property::rotation_x, tick),
            vector_at(performance, actor, property::scale_x, tick)};
}

Pose pose_of(const View& view) {
    return {.position = view.position,
            .rotation = look_at(view) * turn(view.roll, z_axis),
            .fov = std::clamp(view.fov, 0.5, 165.0)};
}

Pose pose_of(const Placement& placement) {
    const glm::dvec3& angles = placement.rotation;
    return {placement.translation, turn(angles.z, z_axis) * turn(angles.y, y_axis) * turn(angles.x, x_axis),
            placement.scale};
}

Pose pose_of(const Origin& origin) {
    return {{origin.x, origin.y, origin.z}, turn(origin.yaw, y_axis)};
}

Pose operator*(const Pose& parent, Pose local) {
    local.position = parent.position + parent.rotation * local.position;
    local.rotation = parent.rotation * local.rotation;
    return local;
}

Pose inverse(const Pose& rigid) {
    const glm::dquat back = glm::conjugate(rigid.rotation);
    return {back * -rigid.position, back};
}

double roll_of(const View& view, const glm::dquat& rotation, double close_to) {
    const glm::dvec3 right = glm::conjugate(look_at(view)) * rotation * x_axis;
    return nearest_turn(glm::degrees(std::atan2(right.y, right.x)), close_to);
}

glm::dvec3 angles_of(const glm::dquat& rotation, const glm::dvec3& close_to) {
    const glm::dmat3 m = glm::mat3_cast(rotation);
    const double level = std::hypot(m[0].x, m[0].y);
    const double y = glm::degrees(std::atan2(-m[0].z, level));
    // At a quarter turn about Y, the other two axes coincide, so Z keeps its angle and X takes the rest.
    const double z = level > 1e-4 ? glm::degrees(std::atan2(m[0].y, m[0].x)) : close_to.z;
    const glm::dvec3 up = glm::conjugate(turn(z, z_axis) * turn(y, y_axis)) * m[1];
    const double x = glm::degrees(std::atan2(up.z, up.y));

    const auto nearest = [&](const glm::dvec3& angles) {
        return glm::dvec3(nearest_turn(angles.x, close_to.x), nearest_turn(angles.y, close_to.y),
                          nearest_turn(angles.z, close_to.z));
    };
    const glm::dvec3 plain = nearest({x, y, z});
    const glm::dvec3 flipped = nearest({x + 180, 180 - y, z + 180});
    // A turn about Y alone stays one, because Pikmin 2's creatures read nothing else.
    const auto cost = [&](const glm::dvec3& angles) { return glm::length((angles - close_to) * glm::dvec3(2, 1, 2)); };
    return cost(flipped) < cost(plain) ? flipped : plain;
}

std::vector<bool> find_jumps(std::span<const Pose> poses, std::span<const double> times) {
    constexpr glm::dvec3 smallest{0.25, 2, 1}; // Units moved, degrees turned, and degrees of zoom.
    constexpr double longest_seconds = 0.13;
    constexpr double times_faster = 4;

    std::vector<glm::dvec3> changes(poses.size() + 1, glm::dvec3(0));
    std::vector<glm::dvec3> speeds = changes;
    for (std::size_t i = 1; i < poses.size(); ++i) {
        changes[i] = {glm::distance(poses[i].position, poses[i - 1].position),
                      scene::degrees_between(poses[i].rotation, poses[i - 1].rotation),
                      std::abs(poses[i].fov - poses[i - 1].fov)};
        speeds[i] = changes[i] / (times[i] - times[i - 1]);
    }
    std::vector<bool> jumps(poses.size());
    for (std::size_t i = 1; i < poses.size(); ++i) {
        const glm::dvec3 beside = glm::max(speeds[i - 1], speeds[i + 1]);
        for (int k = 0; k < 3 && times[i] - times[i - 1] < longest_seconds; ++k) {
            jumps[i] = jumps[i] || (changes[i][k] > smallest[k] && speeds[i][k] > times_faster * beside[k]);
        }
    }
    return jumps;
}

std::optional<std::size_t> main_camera(const Stb& stb) {
    std::optional<std::size_t> found;
    for_each_object(stb, [&](std::size_t block, const Object& object) {
        if (object.kind == Kind::camera &&
            (!found || (pikmin2::is_view(object) && !pikmin2::is_view(object_at(stb, *found))))) {
            found = block;
        }
    });
    return found;
}

bool has_marker(const Object& object, Game game) {
    const bool only_commands = game == Game::pikmin2 && pikmin2::role_of(object) == pikmin2::Role::game;
    return (object.kind == Kind::actor && !only_commands) || object.kind == Kind::particle;
}

Performance perform_locally(const Stb& stb, Setting setting) {
    setting.origin = Origin{};
    setting.hold = setting.hold.value_or(usual_hold);
    Performance performance = perform(stb, setting, Recording::everything);
    for (const Finding& finding : performance.findings) {
        if (finding.severity == Severity::error) {
            fail("{}: {}", finding.place.pointer, finding.message);
        }
    }
    return performance;
}

} // namespace troupe::jstudio
