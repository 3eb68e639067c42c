#pragma once

#include "troupe/oni/motion.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

/// Between the plain arrays of the public headers and GLM.
namespace troupe::oni {

inline constexpr double pi = std::numbers::pi;
inline constexpr float metres_per_unit = 0.1F;

[[nodiscard]] inline glm::vec3 to_glm(const Vec3& v) {
    return {v[0], v[1], v[2]};
}
[[nodiscard]] inline glm::quat to_glm(const Quat& q) {
    return {q[3], q[0], q[1], q[2]};
}
[[nodiscard]] inline Vec3 to_vec3(const glm::vec3& v) {
    return {v.x, v.y, v.z};
}
[[nodiscard]] inline Quat to_quat(const glm::quat& q) {
    return {q.x, q.y, q.z, q.w};
}

/// Heading about X, pitch about Y and bank about Z, in radians. Bank acts first.
[[nodiscard]] inline glm::dquat from_angles(const glm::dvec3& angles) {
    return glm::angleAxis(angles.x, glm::dvec3(1, 0, 0)) * glm::angleAxis(angles.y, glm::dvec3(0, 1, 0)) *
           glm::angleAxis(angles.z, glm::dvec3(0, 0, 1));
}

/// The engine's only interpolation: straight, the short way round, then made unit length.
[[nodiscard]] inline glm::quat nlerp(const glm::quat& from, const glm::quat& to, float t) {
    return glm::normalize(from * (1 - t) + to * (glm::dot(from, to) < 0 ? -t : t));
}

[[nodiscard]] inline glm::vec3 unit_or(const glm::vec3& v, const glm::vec3& fallback) {
    const float length = glm::length(v);
    return length > 0 && std::isfinite(length) ? v / length : fallback;
}

template <std::size_t N> [[nodiscard]] bool is_finite(const std::array<float, N>& values) {
    return std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); });
}

template <std::size_t N> [[nodiscard]] bool all_finite(const std::vector<std::array<float, N>>& values) {
    return std::all_of(values.begin(), values.end(), is_finite<N>);
}

} // namespace troupe::oni
