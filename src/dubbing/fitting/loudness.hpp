#pragma once

#include "dubbing/fitting/wave.hpp"

namespace troupe::dubbing {

struct LoudnessChange {
    double decibels = 0;  ///< The gain, where the limiter doesn't hold it down.
    double shortfall = 0; ///< How much quieter the take stays than its model, in LU.
};

/// Makes a take as loud as `model` by EBU R 128, with its peaks held 1 dB below full scale.
/// If either is silent, nothing changes.
LoudnessChange match_loudness(Wave& take, const audio::Pcm& model);

} // namespace troupe::dubbing
