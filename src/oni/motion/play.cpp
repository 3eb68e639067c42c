#include "oni/math.hpp"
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

/// The last pose of the animation before, which the next one fades out of.
struct FrozenPose {
    std::size_t length = 0;
    std::vector<Quat> rotations;
    float height = 0;
    glm::vec3 velocity{};

    [[nodiscard]] float weight(std::size_t frame) const {
        return frame < length ? 1 - static_cast<float>(frame) / static_cast<float>(length) : 0;
    }
};

FrozenPose freeze(const Body& body, const Instance& tram, const Staging& staging) {
    if (staging.previous == nullptr) {
        return {};
    }
    const Motion before = motion_for(body, *staging.previous);
    const std::size_t last = before.frames - 1;
    FrozenPose frozen{blend_length(*staging.previous, tram, staging.follows_directly),
                      std::vector<Quat>(body.bones.size()), before.root[last][1]};
    sample(before, last, frozen.rotations);
    // Its final rotation has gone into the character's facing.
    const glm::quat back =
        glm::angleAxis(-values_of<float>(*staging.previous, "final_rotation").front(), glm::vec3(0, 1, 0));
    frozen.rotations[0] = to_quat(back * to_glm(frozen.rotations[0]));
    if (!has_flag(tram, "DontInterpolateVelocity")) {
        frozen.velocity = to_glm(before.root[last + 1]) - to_glm(before.root[last]);
    }
    return frozen;
}

void blend_root(std::vector<Vec3>& root, const FrozenPose& frozen) {
    const std::vector<Vec3> own = root;
    glm::vec3 drift{};
    for (std::size_t frame = 0; frozen.length > 0 && frame + 1 < own.size(); ++frame) {
        const float weight = frozen.weight(frame);
        root[frame] = {own[frame][0] + drift.x, glm::mix(own[frame][1], frozen.height, weight),
                       own[frame][2] + drift.z};
        drift += weight * (frozen.velocity - to_glm(own[frame + 1]) + to_glm(own[frame]));
    }
}

} // namespace

std::size_t blend_length(const Instance& previous, const Instance& next, bool follows_directly) {
    constexpr std::int64_t usual = 8;
    const Json state = get_field(previous, "to_state");
    std::int64_t length = state != get_field(next, "from_state") ? usual : 0;
    for (const Json& shortcut : get_field(next, "shortcuts")) {
        if (shortcut["from_state"] == state) {
            length = shortcut["length"].get<std::int64_t>();
            break;
        }
    }
    length = std::max({length, integer_of(previous, "variant") != integer_of(next, "variant") ? usual : 0,
                       follows_directly ? 0 : integer_of(previous, "end_blend")});
    return static_cast<std::size_t>(std::min(length, integer_of(next, "max_blend")));
}

Take play(const Body& body, const Instance& tram, const Instance* overlay) {
    return play(body, tram, Staging{overlay});
}

Take play(const Body& body, const Instance& tram, const Staging& staging) {
    Motion motion = motion_for(body, tram);
    const Motion over = staging.overlay == nullptr ? Motion() : motion_for(body, *staging.overlay);
    const FrozenPose frozen = freeze(body, tram, staging);
    blend_root(motion.root, frozen);
    const glm::quat facing = glm::angleAxis(staging.facing, glm::vec3(0, 1, 0));
    const std::size_t bones = body.bones.size();
    check_limit(std::uint64_t{motion.frames} * bones * bone_channels.size(), limits::take_values, "values");

    Take take{.rate = frame_rate, .ticks = motion.frames, .cues = cues_of(tram, motion.frames)};
    for (std::size_t bone = 0; bone < bones; ++bone) {
        for (const std::string_view name : bone_channels) {
            take.channels.push_back({fmt::format("{}{}/{}", staging.prefix, bone_name(bone, bones), name),
                                     name.starts_with("world") ? "dm" : ""});
        }
    }
    if (frozen.length > 0) {
        take.cues.insert(take.cues.begin(), {0, tram.name, "blend", static_cast<std::int64_t>(frozen.length),
                                             "frames from " + staging.previous->name});
    }
    std::vector<Quat> rotations(bones);
    std::vector<BonePose> world(bones);
    for (std::size_t frame = 0; frame < motion.frames; ++frame) {
        sample(motion, frame, rotations);
        for (std::size_t bone = 0; bone < bones && frame < frozen.length; ++bone) {
            rotations[bone] =
                to_quat(nlerp(to_glm(rotations[bone]), to_glm(frozen.rotations[bone]), frozen.weight(frame)));
        }
        apply_overlay(over, frame, rotations);
        pose(body, motion.root[frame], rotations, world);
        auto channel = take.channels.begin();
        for (std::size_t bone = 0; bone < bones; ++bone) {
            for (const float value : to_vec3(to_glm(staging.location) + facing * to_glm(world[bone].position))) {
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
