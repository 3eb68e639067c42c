#pragma once

#include "troupe/core/take.hpp"
#include "troupe/oni/body.hpp"

/// Animations, posed as the engine poses them.
namespace troupe::oni {

/// x, y, z, w, in glTF's convention.
using Quat = std::array<float, 4>;

inline constexpr int frame_rate = 60;

struct Key {
    std::uint32_t frame = 0;
    Quat rotation{0, 0, 0, 1}; ///< In the parent's frame.
};

/// What a TRAM does to a body.
struct Motion {
    std::size_t frames = 0;
    std::size_t duration = 0;             ///< What an overlay fades by; normally `frames`.
    std::vector<std::vector<Key>> tracks; ///< For each bone, from frame 0 to the last.
    std::vector<Vec3> root;               ///< The pelvis on each frame, then where the next animation would start.
    std::uint32_t added_bones = 0;        ///< An overlay's masks.
    std::uint32_t replaced_bones = 0;
};

struct BonePose {
    Vec3 position{};
    Quat rotation{0, 0, 0, 1};
};

/// Refuses a TRAM that the engine couldn't play.
[[nodiscard]] Motion read_motion(const Instance& tram);

/// Fills in each track's rotation on a frame below `motion.frames`.
void sample(const Motion& motion, std::size_t frame, std::span<Quat> rotations);

/// Blends an overlay's frame into sampled rotations. Past its end, it does nothing.
void apply_overlay(const Motion& overlay, std::size_t frame, std::span<Quat> rotations);

/// Forward kinematics. Both spans have an entry for each bone.
void pose(const Body& body, const Vec3& root, std::span<const Quat> rotations, std::span<BonePose> world);

/// Each bone's `world` position and local `rotation`, with the attacks, footsteps and other events as cues.
[[nodiscard]] Take play(const Body& body, const Instance& tram, const Instance* overlay = nullptr);

} // namespace troupe::oni
