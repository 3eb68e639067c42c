#include "jstudio/stb/scene/timing.hpp"

#include "jstudio/rules.hpp"
#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/scene/exchange.hpp"

#include <cmath>
#include <set>

namespace troupe::jstudio {
namespace {

/// The time of the user's last key. The add-on's own camera has keys throughout the frame range.
std::optional<double> last_key_time(const Footage& footage) {
    const std::vector<scene::Node>& nodes = footage.scene().nodes;
    std::optional<double> last;
    for (const scene::Clip& clip : footage.scene().clips) {
        for (const scene::Track& track : clip.tracks) {
            if (!nodes[track.node].name.starts_with("troupe view")) {
                last = std::max<double>(last.value_or(0), track.times.back());
            }
        }
    }
    return last;
}

std::vector<std::string> moved_markers(const Footage& footage, const std::multimap<std::size_t, std::string>& old) {
    std::set<std::pair<double, std::string>> now;
    for (const JsonView marker :
         footage.extra(extra::markers) ? footage.extra(extra::markers)->items() : std::vector<JsonView>{}) {
        now.emplace(std::round(marker.get("frame", 0.0F) / footage.fps() * ticks_per_second),
                    marker.get<std::string>("name", ""));
    }
    std::set<std::pair<double, std::string>> before(old.begin(), old.end());
    std::set<std::string> names;
    for (const auto& [tick, name] : now) {
        const bool is_troupes = name == "cut" || name == "hold" || name == "release" || name.starts_with("message ");
        if (is_troupes && before.erase({tick, name}) == 0) {
            names.insert(in_quotes(name));
        }
    }
    // A cut that an earlier import made has no marker yet.
    for (const auto& [tick, name] : before) {
        if (name != "cut" && !now.empty()) {
            names.insert(in_quotes(name));
        }
    }
    return {names.begin(), names.end()};
}

} // namespace

std::multimap<std::size_t, std::string> markers_of(const Stb& stb, const Performance& performance) {
    std::multimap<std::size_t, std::string> markers;
    if (const std::optional<std::size_t> camera = main_camera(stb)) {
        for (const std::size_t tick : cuts_of(performance, *camera)) {
            markers.emplace(tick, "cut");
        }
    }
    for (const Event& event : performance.events) {
        if (event.property() == property::message) {
            markers.emplace(event.tick, fmt::format("message {}", word_of(*event.paragraph)));
        }
    }
    const std::vector<std::size_t>& frames = performance.frames;
    const auto is_held = [&](std::size_t tick) { return frames[tick] == frames[tick - 1]; };
    for (std::size_t tick = 2; tick <= performance.ticks; ++tick) {
        if (is_held(tick) != is_held(tick - 1)) {
            markers.emplace(tick, is_held(tick) ? "hold" : "release");
        }
    }
    return markers;
}

Findings check_timing(const Footage& footage, const Stb& stb, const Performance& performance) {
    Findings findings;
    if (const std::vector<std::string> moved = moved_markers(footage, markers_of(stb, performance)); !moved.empty()) {
        findings.push_back(rules::timing.at("",
                                            "the markers {} were moved, added or deleted, but that changes nothing "
                                            "in the scene",
                                            joined(moved, ", ")));
    }
    const double last = std::round(last_key_time(footage).value_or(0) * ticks_per_second);
    const auto ticks = static_cast<double>(performance.ticks);
    // Without the add-on, keys that end early are an export setting, which has a finding of its own.
    if (last > ticks + 1 || (last > 1 && last < ticks - 1 && !footage.is_plain_blender())) {
        findings.push_back(rules::timing.at("",
                                            "the keys now end at tick {} and not {}, but sounds, messages and holds "
                                            "stay on their old ticks",
                                            last, ticks));
    }
    return findings;
}

Findings check_range(const Footage& footage) {
    const std::optional<JsonView> end = footage.extra(extra::addon) ? footage.extra(extra::frame_end) : std::nullopt;
    const double last = std::round(last_key_time(footage).value_or(0) * footage.fps());
    if (!end || last <= end->as<int>()) {
        return {};
    }
    return {rules::frame_range.at("",
                                  "the keys go on to frame {}, but the frame range ends at {}, so the rest is left out",
                                  last, end->as<int>())};
}

} // namespace troupe::jstudio
