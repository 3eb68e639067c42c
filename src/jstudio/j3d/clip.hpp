#pragma once

#include "jstudio/j3d/skeleton.hpp"

namespace troupe::jstudio::j3d {

/// A run of numbers in one of a clip's pools.
struct ClipTrack {
    std::uint16_t count = 0; ///< Of keys, or in a BCA of values. One stands for a bare value.
    std::uint16_t index = 0;
    std::uint16_t kind = 0; ///< 0 if a key is a time, a value and a slope. Otherwise it has two slopes.

    bool operator==(const ClipTrack&) const = default;
};

/// A BCK, which has keys, or a BCA, which has a value for each frame. It names no joints: its tracks go by their order.
/// Every track lies inside its pool.
struct Clip {
    bool is_keyed = true;
    std::uint8_t loop_mode = 0;
    std::uint8_t rotation_shift = 0; ///< A BCK's angles are stored without this many low bits.
    std::uint16_t frames = 0;
    std::vector<ClipTrack> tracks;           ///< `tracks_a_joint` for each joint.
    std::array<std::vector<float>, 3> pools; ///< By Quantity. The rotations are whole numbers.
    Bytes reserved = Bytes(12, 0xFF);
    std::optional<Bytes> sounds; ///< The Wind Waker's cues, which follow the section.

    [[nodiscard]] std::size_t joints() const { return tracks.size() / tracks_a_joint; }

    /// A track's numbers.
    [[nodiscard]] std::span<const float> numbers(std::size_t track) const;

    /// A track's value as the engine works it out. An angle is in degrees, from −180 to 180.
    [[nodiscard]] float value(std::size_t track, float frame) const;

    /// The first `count` joints, which the clip must have.
    [[nodiscard]] JointPoses pose(float frame, std::size_t count) const;

    bool operator==(const Clip&) const = default;
};

[[nodiscard]] Clip read_clip(ByteView bytes);

/// Writes a clip that has keys.
[[nodiscard]] Bytes write_bck(const Clip& clip);

/// Between two keys, each of which is a time, a value and its slopes.
[[nodiscard]] float between_keys(std::span<const float> from, std::span<const float> to, float frame);

/// Why a skeleton can't play the clip; empty if it can. The engine ignores extra joints, and reads past too few.
[[nodiscard]] std::string why_unplayable(const Clip& clip, std::size_t joints);

/// A BCK of this length that shows `poses` on the frames from 0 on. Every track of `old` that already does so stays
/// as it is, and so do the joints that `poses` leaves out.
[[nodiscard]] Clip fit_clip(std::span<const JointPoses> poses, std::size_t frames, const Clip* old = nullptr);

} // namespace troupe::jstudio::j3d
