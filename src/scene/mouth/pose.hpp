#pragma once

#include <array>
#include <cstdint>

namespace troupe::scene {

/// Oculus's mouth shapes in Oculus's order, without the one for silence. The last five are the vowels.
enum class Viseme : std::uint8_t { pp, ff, th, dd, kk, ch, ss, nn, rr, aa, e, ih, oh, ou };

inline constexpr std::size_t viseme_count = 14;
inline constexpr auto first_vowel = static_cast<std::size_t>(Viseme::aa);

inline constexpr int mouth_frame_rate = 60;

/// One frame of speech, in the terms of every kind of rig. A rig takes the part that it can show. At rest, all is 0.
struct MouthPose {
    float jaw = 0;     ///< From 0 to 1. It need not shut when the lips do.
    float lips = 0;    ///< The gap between them, from 0 to 1.
    float width = 0;   ///< From −1 for round to 1 for spread.
    float closure = 0; ///< 1 while the lips meet for p, b or m.

    std::array<float, viseme_count> visemes{};              ///< They sum to 1 at most.
    std::array<float, viseme_count - first_vowel> vowels{}; ///< The same, for a rig that has no consonants.
    std::array<float, 8> drawings{};                        ///< The same for Rhubarb's shapes A to H.

    /// For a mouth that only opens.
    [[nodiscard]] float opening() const { return jaw * (1 - closure); }
};

} // namespace troupe::scene
