#include "jstudio/stb/camera_check.hpp"

#include "core/text/text.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/pointers.hpp"

namespace troupe::jstudio {
namespace {

bool sets_any(const Event& event, std::size_t camera, std::size_t first, std::size_t last) {
    return event.block == camera && event.property() >= first && event.property() <= last;
}

/// A scene may leave one value to the game throughout. But one that it sets only later was forgotten at the start.
void check_first_frame(Findings& findings, const Stb& stb, const Performance& performance, std::size_t camera) {
    bool opens = false;
    std::vector<std::string> late;
    for (const property::Id id : {property::position, property::target, property::fov}) {
        const Property& wanted = *find_property(id);
        const auto first = std::find_if(performance.events.begin(), performance.events.end(),
                                        [&](const Event& event) { return sets_any(event, camera, wanted.first, id); });
        opens |= first != performance.events.end() && first->tick <= 1;
        if (first != performance.events.end() && first->tick > 1) {
            late.push_back(in_quotes(wanted.name));
        }
    }
    if (!opens || !late.empty()) {
        findings.push_back(rules::camera_unset.at(
            block_pointer(stb, camera), "the camera has no {} on the first frame, so the game keeps whatever it had",
            opens ? joined(late, " or ") : "values"));
    }
}

void check_field_of_view(Findings& findings, const Stb& stb, const Performance& performance, std::size_t camera) {
    const std::vector<float>& degrees = *performance.lane(camera, property::fov);
    const auto bad = std::find_if(degrees.begin(), degrees.end(), [](float fov) { return fov <= 0 || fov >= 180; });
    if (bad == degrees.end()) {
        return;
    }
    const auto tick = static_cast<std::size_t>(bad - degrees.begin()) + 1;
    const auto cause = std::find_if(performance.events.rbegin(), performance.events.rend(), [&](const Event& event) {
        return event.tick <= tick && sets_any(event, camera, property::fov, property::fov);
    });
    findings.push_back(rules::field_of_view.at(
        cause != performance.events.rend() ? step_pointer(stb, camera, cause->command) : block_pointer(stb, camera),
        "the field of view is {}° on frame {}, so the picture is empty or upside down", format_float(*bad),
        performance.frames[tick]));
}

} // namespace

Findings check_camera(const Stb& stb, const Performance& performance, std::size_t camera) {
    Findings findings;
    check_first_frame(findings, stb, performance, camera);
    check_field_of_view(findings, stb, performance, camera);
    return findings;
}

} // namespace troupe::jstudio
