#include "jstudio/player/performance.hpp"

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <set>

namespace troupe::jstudio {

std::vector<std::size_t> jumps_in_curves(const Performance& performance, std::size_t camera) {
    // A shake is quick too, but it is small, or goes on for more than one tick.
    constexpr double least_share = 0.2;
    constexpr double times_faster = 5;

    const auto point = [&](std::size_t first, std::size_t tick) {
        const auto at = [&](std::size_t slot) { return performance.lane(camera, slot)->at(tick - 1); };
        return glm::dvec3(at(first), at(first + 1), at(first + 2));
    };
    std::vector<double> moved(performance.ticks + 2);
    std::vector<double> reach(performance.ticks + 2);
    for (std::size_t tick = 2; tick <= performance.ticks; ++tick) {
        for (const std::size_t first : {property::position_x, property::target_x}) {
            moved[tick] += glm::distance(point(first, tick), point(first, tick - 1));
        }
        reach[tick] = glm::distance(point(property::position_x, tick), point(property::target_x, tick));
    }
    std::set<std::size_t> commanded;
    for (const std::uint64_t frame : restarts(performance, camera, property::position_x, property::target)) {
        commanded.insert(performance.tick_of(frame));
    }
    std::vector<std::size_t> ticks;
    for (std::size_t tick = 2; tick < performance.ticks; ++tick) {
        if (moved[tick] > least_share * reach[tick] && !commanded.contains(tick) &&
            moved[tick] > times_faster * std::max(moved[tick - 1], moved[tick + 1])) {
            ticks.push_back(tick);
        }
    }
    return ticks;
}

std::vector<std::size_t> cuts_of(const Performance& performance, std::size_t camera) {
    std::vector<std::size_t> ticks = jumps_in_curves(performance, camera);
    for (const std::uint64_t frame : restarts(performance, camera, property::position_x, property::target)) {
        ticks.push_back(performance.tick_of(frame));
    }
    std::sort(ticks.begin(), ticks.end());
    return ticks;
}

} // namespace troupe::jstudio
