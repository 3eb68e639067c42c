#include "jstudio/player/origin.hpp"

#include "core/fail.hpp"
#include "jstudio/stb/properties.hpp"

#include <cmath>
#include <numbers>

namespace troupe::jstudio {
namespace {

Vector turned(const Vector& point, float degrees) {
    const float radians = degrees * (std::numbers::pi_v<float> / 180);
    const auto sine = static_cast<float>(std::sin(double{radians}));
    const auto cosine = static_cast<float>(std::cos(double{radians}));
    return {point[0] * cosine + point[2] * sine, point[1], -point[0] * sine + point[2] * cosine};
}

} // namespace

Vector to_world(const Origin& origin, const Vector& point) {
    const Vector offset = turned(point, origin.yaw);
    return {offset[0] + origin.x, offset[1] + origin.y, offset[2] + origin.z};
}

Vector to_local(const Origin& origin, const Vector& point) {
    return turned({point[0] - origin.x, point[1] - origin.y, point[2] - origin.z}, -origin.yaw);
}

std::string origin_text(const Origin& origin) {
    return fmt::format("{},{},{},{}", origin.x, origin.y, origin.z, origin.yaw);
}

std::optional<Origin> origin_for(const Stb& stb, const Setting& setting) {
    if (setting.origin || game_of(stb, setting) != Game::twilight_princess) {
        return setting.origin;
    }
    for (const Block& block : stb.blocks) {
        if (const auto* table = std::get_if<OriginTable>(&block); table != nullptr && !table->entries.empty()) {
            return origin_of(table->entries.front());
        }
    }
    return std::nullopt;
}

} // namespace troupe::jstudio
