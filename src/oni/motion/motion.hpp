#pragma once

#include "troupe/oni/motion.hpp"

namespace troupe::oni {

/// The pelvis on each frame and after the last, from a TRAM's heights and velocities.
[[nodiscard]] std::vector<Vec3> read_root(const Instance& tram);

/// A track's rotation on any frame.
[[nodiscard]] Quat sample_track(std::span<const Key> track, std::size_t frame);

/// Refuses a motion that has tracks for another number of bones.
void require_fit(const Body& body, const Motion& motion);

/// What else decides a body's poses, besides its animation.
struct Staging {
    const Instance* overlay = nullptr;
    const Instance* previous = nullptr; ///< The animation that has just ended, and that this one blends from.
    bool follows_directly = false;      ///< This one is among the direct animations of that one.
    Vec3 location{};
    float facing = 0;
    std::string prefix; ///< Of the channels' names.
};

[[nodiscard]] Take play(const Body& body, const Instance& tram, const Staging& staging);

/// The number of frames over which the engine blends from the end of one animation into the next.
[[nodiscard]] std::size_t blend_length(const Instance& previous, const Instance& next, bool follows_directly);

/// A TRAM's fields that name frames.
struct EventList {
    std::string_view key;
    std::string_view kind;  ///< Of its cues.
    std::string_view first; ///< The member with its first frame.
    std::string_view value; ///< The member that says most about it.
};

inline constexpr auto event_lists = std::to_array<EventList>({
    {"attacks", "attack", "start", "damage"},
    {"self_damage", "self_damage", "frame", "points"},
    {"motion_blurs", "motion_blur", "start", "alpha"},
    {"footsteps", "footstep", "frame", "foot"},
    {"particles", "particle", "start", "name"},
    {"sounds", "sound", "frame", "name"},
});

} // namespace troupe::oni
