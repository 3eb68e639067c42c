#include "oni/motion/motion.hpp"
#include "oni/templates/fields_json.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::oni {
namespace {

constexpr auto bone_channels = std::to_array<std::string_view>(
    {"world.x", "world.y", "world.z", "rotation.x", "rotation.y", "rotation.z", "rotation.w"});

Cue cue_of(const EventList& list, JsonView event, const std::string& target) {
    const JsonView value = event[list.value];
    Cue cue{event[list.first].as<std::int64_t>(), target, std::string(list.kind)};
    cue.value = value.json().is_string() ? CueValue(value.as<std::string>()) : CueValue(value.as<std::int64_t>());
    if (const std::optional<JsonView> end = event.find("end")) {
        cue.text = fmt::format("until frame {}", end->as<std::int64_t>());
    }
    return cue;
}

std::vector<Cue> cues_of(const Instance& tram, std::size_t frames) {
    std::vector<Cue> cues;
    for (const EventList& list : event_lists) {
        for (const Json& event : get_field(tram, list.key)) {
            cues.push_back(cue_of(list, JsonView(event), tram.name));
        }
    }
    std::erase_if(cues, [&](const Cue& cue) { return std::cmp_greater_equal(cue.tick, frames); });
    std::stable_sort(cues.begin(), cues.end(), [](const Cue& a, const Cue& b) { return a.tick < b.tick; });
    return cues;
}

Motion motion_for(const Body& body, const Instance& tram) {
    return within(printable(tram.name), [&] {
        Motion motion = read_motion(tram);
        require_fit(body, motion);
        return motion;
    });
}

} // namespace

Take play(const Body& body, const Instance& tram, const Instance* overlay) {
    const Motion motion = motion_for(body, tram);
    const Motion over = overlay == nullptr ? Motion() : motion_for(body, *overlay);
    const std::size_t bones = body.bones.size();
    check_limit(std::uint64_t{motion.frames} * bones * bone_channels.size(), limits::take_values, "values");

    Take take{.rate = frame_rate, .ticks = motion.frames, .cues = cues_of(tram, motion.frames)};
    for (std::size_t bone = 0; bone < bones; ++bone) {
        for (const std::string_view name : bone_channels) {
            take.channels.push_back(
                {fmt::format("{}/{}", bone_name(bone, bones), name), name.starts_with("world") ? "dm" : ""});
        }
    }
    std::vector<Quat> rotations(bones);
    std::vector<BonePose> world(bones);
    for (std::size_t frame = 0; frame < motion.frames; ++frame) {
        sample(motion, frame, rotations);
        apply_overlay(over, frame, rotations);
        pose(body, motion.root[frame], rotations, world);
        auto channel = take.channels.begin();
        for (std::size_t bone = 0; bone < bones; ++bone) {
            for (const float value : world[bone].position) {
                channel++->values.push_back(value);
            }
            for (const float value : rotations[bone]) {
                channel++->values.push_back(value);
            }
        }
    }
    return take;
}

} // namespace troupe::oni
