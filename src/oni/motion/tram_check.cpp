#include "oni/body/body.hpp"
#include "oni/level/checks.hpp"
#include "oni/motion/keys.hpp"
#include "oni/motion/motion.hpp"
#include "oni/templates/fields_json.hpp"

#include <set>

namespace troupe::oni {
namespace {

struct EventLimit {
    std::string_view key;
    std::size_t most;
};

/// What Bungie's own tools allowed. Only for attacks is the engine known to depend on it.
constexpr auto event_limits = std::to_array<EventLimit>(
    {{"self_damage", 3}, {"motion_blurs", 2}, {"shortcuts", 8}, {"footsteps", 4}, {"particles", 16}});
constexpr std::size_t most_attacks = 2;

void check_counts(const Subject& subject) {
    const Instance& tram = subject.instance();
    for (const Field* part : part_fields("TRAM")) {
        const std::int64_t count =
            part->shape == Shape::part ? load_integer(tram.data, part->count_offset, part->count_kind) : 0;
        if (count > 0 && !tram.parts.contains(part->key)) {
            subject.add(rules::part_missing, fmt::format("/{}", part->key),
                        "it counts {} {} but has none, so the game would crash", count, part->key);
        }
    }
    for (const EventLimit& limit : event_limits) {
        if (const std::size_t count = get_field(tram, limit.key).size(); count > limit.most) {
            subject.add(rules::too_many_events, fmt::format("/{}", limit.key),
                        "it has {} {}, more than the {} that the game's own tools allowed", count, limit.key,
                        limit.most);
        }
    }
    if (integer_of(tram, "duration") != integer_of(tram, "frames")) {
        subject.add(rules::wrong_duration, "/duration",
                    "its duration is {} but it has {} frames, so it would end at the wrong time",
                    integer_of(tram, "duration"), integer_of(tram, "frames"));
    }
    if (const std::int64_t bones = integer_of(tram, "bone_count"); std::cmp_not_equal(bones, character_bones)) {
        subject.add(rules::bone_count.as(std::cmp_greater(bones, most_bones) ? Severity::error : Severity::warning),
                    "/bone_count", "it moves {} bones, but a character has 19 and the game has room for {}", bones,
                    most_bones);
    }
}

void check_attacks(const Subject& subject) {
    const Json attacks = get_field(subject.instance(), "attacks");
    if (attacks.size() > most_attacks) {
        subject.add(rules::too_many_attacks, "/attacks", "it has {} attacks, but the game has room for only {}",
                    attacks.size(), most_attacks);
    }
    for (std::size_t i = 0; i < attacks.size(); ++i) {
        const Json& attack = attacks[i];
        const auto overlaps = [&](const Json& other) {
            return other["start"] <= attack["end"] && attack["start"] <= other["end"];
        };
        if (attack["end"] < attack["start"]) {
            subject.add(rules::attack_order, fmt::format("/attacks/{}/end", i),
                        "this attack ends before it starts, so it would never hit");
        } else if (std::any_of(attacks.begin(), attacks.begin() + static_cast<std::ptrdiff_t>(i), overlaps)) {
            subject.add(rules::attack_order, fmt::format("/attacks/{}/start", i),
                        "this attack overlaps an earlier one, which the game doesn't expect");
        }
    }
}

void check_extents(const Subject& subject) {
    const std::int64_t frames = integer_of(subject.instance(), "frames");
    std::set<std::int64_t> measured;
    for (const Json& extent : get_field(subject.instance(), "extents")) {
        measured.insert(extent["frame"].get<std::int64_t>());
    }
    const Json attacks = get_field(subject.instance(), "attacks");
    const bool is_stale = std::any_of(attacks.begin(), attacks.end(), [&](const Json& attack) {
        const auto lacks = [&](std::int64_t frame) { return frame < frames && !measured.contains(frame); };
        return lacks(attack["start"].get<std::int64_t>()) || lacks(attack["end"].get<std::int64_t>());
    });
    if (is_stale) {
        subject.add(rules::stale_extents, "/extents",
                    "its attacks were moved after their reach was measured, so enemies would misjudge the distance");
    }
}

/// A particle or a blur may outlast the animation, as in the game's own; an attack's frames must all exist.
void check_event_frames(const Subject& subject) {
    const std::int64_t frames = integer_of(subject.instance(), "frames");
    for (const EventList& list : event_lists) {
        const Json events = get_field(subject.instance(), list.key);
        for (std::size_t i = 0; i < events.size(); ++i) {
            const JsonView event(events[i]);
            const bool starts_late = event[list.first].as<std::int64_t>() >= frames;
            const std::string_view key = starts_late || list.key != "attacks" ? list.first : "end";
            if (const auto frame = event[key].as<std::int64_t>(); frame >= frames) {
                subject.add(rules::event_past_end, fmt::format("/{}/{}/{}", list.key, i, key),
                            "this {} {} on frame {}, past the last frame ({}), which the game never reaches", list.kind,
                            starts_late ? "comes" : "ends", frame, frames - 1);
            }
        }
    }
}

bool check_streams(const Subject& subject) {
    const std::size_t earlier = subject.findings.size();
    const std::int64_t frames = integer_of(subject.instance(), "frames");
    const Rotations rotations = read_rotations(subject.instance());
    const std::size_t bones = rotations.streams.size();
    for (std::size_t bone = 0; bone < bones; ++bone) {
        const std::string name = bone_name(bone, bones);
        if (rotations.offsets[bone] < bones * sizeof(std::uint16_t)) {
            subject.add(rules::stream_offset, "/rotations/" + name,
                        "the stream of {} starts at byte {}, inside the table of offsets, so the game "
                        "would play that as keys",
                        name, rotations.offsets[bone]);
        } else if (const std::uint32_t last = rotations.streams[bone].back().frame; last + 1 != frames) {
            const bool has_wrapped = bone > 0 && rotations.offsets[bone] < rotations.offsets[bone - 1];
            subject.add(has_wrapped ? rules::stream_offset : rules::key_gaps, "/rotations/" + name,
                        "the key gaps of {} add up to {}, not {}, so the game would read the wrong keys{}", name, last,
                        frames - 1, has_wrapped ? "; its offset seems to have passed the limit of 65,535" : "");
        }
    }
    return subject.findings.size() == earlier;
}

} // namespace

void check_tram(const Subject& subject) {
    if (has_flag(subject.instance(), "RunTime")) {
        subject.add(rules::run_time_flag, "/flags", "its run-time flag is set, so the game would crash");
    }
    if (has_flag(subject.instance(), "ThrowSource") && !subject.instance().parts.contains("throw")) {
        subject.add(rules::no_throw_part, "/throw",
                    "it has the flag ThrowSource but no throw part, so the game would crash when it looks for the "
                    "victim's place");
    }
    check_counts(subject);
    check_attacks(subject);
    check_extents(subject);
    check_event_frames(subject);
    if (check_streams(subject)) {
        subject.attempt(rules::bad_motion, "", "so the game couldn't pose a character with it",
                        [&] { std::ignore = read_motion(subject.instance()); });
    }
}

} // namespace troupe::oni
