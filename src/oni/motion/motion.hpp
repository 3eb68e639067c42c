#pragma once

#include "troupe/oni/motion.hpp"

namespace troupe::oni {

/// The pelvis on each frame and after the last, from a TRAM's heights and velocities.
[[nodiscard]] std::vector<Vec3> read_root(const Instance& tram);

/// A track's rotation on any frame.
[[nodiscard]] Quat sample_track(std::span<const Key> track, std::size_t frame);

/// Refuses a motion that has tracks for another number of bones.
void require_fit(const Body& body, const Motion& motion);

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
