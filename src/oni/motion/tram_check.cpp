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
            subject.add(
                Severity::error, "tram.count-mismatch", fmt::format("/{}", part->key),
                fmt::format("it counts {} {} but has none, so the game would follow a null pointer", count, part->key),
                R"(Remove its "padding" in the JSON form.)");
        }
    }
    for (const EventLimit& limit : event_limits) {
        if (const std::size_t count = get_field(tram, limit.key).size(); count > limit.most) {
            subject.add(Severity::warning, "tram.too-many-events", fmt::format("/{}", limit.key),
                        fmt::format("it has {} {}, more than the {} that the game's own tools allowed", count,
                                    limit.key, limit.most),
                        "Remove some.");
        }
    }
    if (integer_of(tram, "duration") != integer_of(tram, "frames")) {
        subject.add(Severity::warning, "tram.count-mismatch", "/duration",
                    fmt::format("its duration is {} but it has {} frames, so it would end at the wrong time",
                                integer_of(tram, "duration"), integer_of(tram, "frames")),
                    "Make the two equal.");
    }
    if (const std::int64_t bones = integer_of(tram, "bone_count"); std::cmp_not_equal(bones, character_bones)) {
        subject.add(
            std::cmp_greater(bones, most_bones) ? Severity::error : Severity::warning, "tram.bone-count", "/bone_count",
            fmt::format("it moves {} bones, but a character has 19 and the engine has room for {}", bones, most_bones),
            "Animate the 19 bones.");
    }
}

void check_attacks(const Subject& subject) {
    const Json attacks = get_field(subject.instance(), "attacks");
    if (attacks.size() > most_attacks) {
        subject.add(
            Severity::error, "tram.too-many-attacks", "/attacks",
            fmt::format("it has {} attacks, which overflows the engine's room for {}", attacks.size(), most_attacks),
            "Split it into a combo.");
    }
    for (std::size_t i = 0; i < attacks.size(); ++i) {
        const Json& attack = attacks[i];
        const auto overlaps = [&](const Json& other) {
            return other["start"] <= attack["end"] && attack["start"] <= other["end"];
        };
        if (attack["end"] < attack["start"]) {
            subject.add(Severity::warning, "tram.attack-order", fmt::format("/attacks/{}/end", i),
                        "this attack ends before it starts, so it would never hit", "Swap its start and end.");
        } else if (std::any_of(attacks.begin(), attacks.begin() + static_cast<std::ptrdiff_t>(i), overlaps)) {
            subject.add(Severity::warning, "tram.attack-order", fmt::format("/attacks/{}/start", i),
                        "this attack overlaps an earlier one, which the engine doesn't expect",
                        "Start it after the other has ended.");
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
        subject.add(Severity::warning, "tram.stale-extents", "/extents",
                    "its extents don't cover its attacks' frames, so the AI would misjudge its reach",
                    "Convert it with --measure and a TRBS.");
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
                subject.add(
                    Severity::warning, "tram.event-past-end", fmt::format("/{}/{}/{}", list.key, i, key),
                    fmt::format("this {} {} on frame {}, past the last frame ({}), which the game never reaches",
                                list.kind, starts_late ? "comes" : "ends", frame, frames - 1),
                    "Move it to an earlier frame, or remove it.");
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
            subject.add(Severity::error, "tram.stream-offset", "/rotations/" + name,
                        fmt::format("the stream of {} starts at byte {}, inside the table of offsets, so the game "
                                    "would play that as keys",
                                    name, rotations.offsets[bone]),
                        "Import the motion again.");
        } else if (const std::uint32_t last = rotations.streams[bone].back().frame; last + 1 != frames) {
            const bool has_wrapped = bone > 0 && rotations.offsets[bone] < rotations.offsets[bone - 1];
            subject.add(Severity::error, has_wrapped ? "tram.stream-offset" : "tram.key-gaps", "/rotations/" + name,
                        fmt::format("the key gaps of {} add up to {}, not {}, so the game would read the wrong keys{}",
                                    name, last, frames - 1,
                                    has_wrapped ? "; its offset seems to have passed the limit of 65,535" : ""),
                        has_wrapped ? "Use fewer keys, or split the animation."
                                    : "Put its last key on the last frame.");
        }
    }
    return subject.findings.size() == earlier;
}

} // namespace

void check_tram(const Subject& subject) {
    if (has_flag(subject.instance(), "RunTime")) {
        subject.add(Severity::error, "tram.run-time-flag", "/flags",
                    "its run-time flag is set, so the game would take its offsets for pointers and crash",
                    R"(Remove "RunTime" from its flags.)");
    }
    check_counts(subject);
    check_attacks(subject);
    check_extents(subject);
    check_event_frames(subject);
    if (check_streams(subject)) {
        subject.attempt("tram.bad-motion", "", "so the game couldn't pose a character with it",
                        "Import the motion again.", [&] { std::ignore = read_motion(subject.instance()); });
    }
}

} // namespace troupe::oni
