#include "troupe/jstudio/play.hpp"

#include "jstudio/player/script.hpp"
#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/curve_check.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/pointers.hpp"

namespace troupe::jstudio {
namespace {

Channel to_channel(Lane lane, const std::string& object) {
    if (lane.slot >= direction_slot) {
        return {object + "/direction." + "xyz"[lane.slot - direction_slot], "", false, std::move(lane.values)};
    }
    const Property& property = *find_property(static_cast<std::uint32_t>(lane.slot));
    return {object + '/' + std::string(property.name), std::string(property.unit), property.form == Form::boolean,
            std::move(lane.values)};
}

/// The faults of the curves that were played, which make their values NaN.
Findings curve_errors(const Stb& stb, const Performance& performance) {
    const Curves curves(stb);
    std::vector<bool> used(curves.size() + 1);
    for (const Event& event : performance.events) {
        const std::optional<Assignment> set = event.property() != 0 ? assignment_of(*event.paragraph) : std::nullopt;
        if (set && set->operation == Operation::curve_name) {
            used[curves.find(as_text(event.paragraph->content)).value_or(curves.size())] = true;
        }
        for (std::size_t i = 0; set && set->operation == Operation::curve && i < set->property->components; ++i) {
            used[std::min<std::size_t>(word_of(*event.paragraph, i), curves.size())] = true;
        }
    }
    Findings findings = check_curves(stb, curves, used);
    std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::error; });
    return findings;
}

} // namespace

Playback play(const Stb& stb, const Setting& setting) {
    return play(stb, setting, {});
}

Playback play(const Stb& stb, const Setting& setting, const std::function<bool(std::size_t)>& has_lanes) {
    Performance performance = perform(stb, setting, Recording::everything, has_lanes);
    Playback playback{{.rate = ticks_per_second, .first_tick = 1, .ticks = performance.ticks},
                      curve_errors(stb, performance)};
    playback.findings.insert(playback.findings.end(), performance.findings.begin(), performance.findings.end());

    const std::vector<std::string> names = object_names(stb);
    for (Lane& lane : performance.lanes) {
        const std::string& object = names[lane.block];
        playback.take.channels.push_back(to_channel(std::move(lane), object));
    }
    if (control_block(stb)) {
        playback.take.channels.push_back({"control/holds", "", true, std::move(performance.holds)});
    }
    playback.take.cues = cues_of(stb, setting, performance);
    return playback;
}

} // namespace troupe::jstudio
