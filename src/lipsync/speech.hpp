#pragma once

#include "audio/stream.hpp"
#include "troupe/lipsync/lipsync.hpp"

namespace troupe::lipsync {

/// The lips' shape, for a face that has four of them.
enum class Shape : std::uint8_t {
    rest,   ///< Silence.
    open,   ///< "ah"
    mid,    ///< "eh", "uh"
    spread, ///< "ee", and hissed sounds
    round,  ///< "oh", "oo"
};

/// A curve with a shape for each of its frames, for faces that have more than a jaw.
struct Speech {
    Curve openings;
    std::vector<Shape> shapes;
};

[[nodiscard]] Speech analyse_speech(std::unique_ptr<audio::Stream> sound, const Settings& settings);
[[nodiscard]] Speech analyse_speech(const File& recording, const Settings& settings);

} // namespace troupe::lipsync
