#pragma once

#include "troupe/jstudio/play.hpp"

/// Where a scene stands in the world.
namespace troupe::jstudio {

using Vector = std::array<float, 3>;

/// The maths is in 32 bits, as in the engine.
[[nodiscard]] Vector to_world(const Origin& origin, const Vector& point);
[[nodiscard]] Vector to_local(const Origin& origin, const Vector& point);

/// The setting's origin, or else the first of a Twilight Princess scene's own.
[[nodiscard]] std::optional<Origin> origin_for(const Stb& stb, const Setting& setting);

} // namespace troupe::jstudio
