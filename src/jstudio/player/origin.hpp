#pragma once

#include "troupe/jstudio/play.hpp"

/// Where a scene stands in the world.
namespace troupe::jstudio {

using Vector = std::array<float, 3>;

/// The maths is in 32 bits, as in the engine.
[[nodiscard]] Vector to_world(const Origin& origin, const Vector& point);
[[nodiscard]] Vector to_local(const Origin& origin, const Vector& point);

/// X, Y, Z and yaw: as JSON holds them, and as `--origin` takes them.
[[nodiscard]] inline std::array<float, 4> numbers_of(const Origin& origin) {
    return {origin.x, origin.y, origin.z, origin.yaw};
}
[[nodiscard]] std::string origin_text(const Origin& origin);

/// The setting's origin, or else the first of a Twilight Princess scene's own.
[[nodiscard]] std::optional<Origin> origin_for(const Stb& stb, const Setting& setting);

} // namespace troupe::jstudio
