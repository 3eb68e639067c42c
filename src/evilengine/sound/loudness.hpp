#pragma once

#include "troupe/audio/pcm.hpp"

namespace troupe::evilengine {

struct LoudnessChange {
    double decibels = 0;
    bool held_back = false; ///< Matching fully would have clipped the take.
};

/// Scales a take so that its speech is as loud as that of `model`, whatever pauses either has.
/// If either is silent, nothing changes.
LoudnessChange match_loudness(audio::Pcm& take, const audio::Pcm& model);

} // namespace troupe::evilengine
