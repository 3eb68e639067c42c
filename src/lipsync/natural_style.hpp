#pragma once

#include "lipsync/hearing.hpp"
#include "lipsync/network/jaw_network.hpp"

namespace troupe::lipsync {

/// A mouth that moves as a real one does, a value a frame. All is 0 in a pause, and in the first and last frames.
struct Articulation {
    Series jaw;      ///< From 0 to 1. It need not shut when the lips do.
    Series lips;     ///< The gap between them, from 0 to 1.
    Series width;    ///< From −1 for round to 1 for spread.
    Series closure;  ///< 1 while the lips meet for p, b or m.
    Series speaking; ///< 1 while there is speech.

    /// The one curve for a mouth that only opens: the jaw's, but shut when the lips are.
    [[nodiscard]] float opening(std::size_t frame) const { return jaw[frame] * (1 - closure[frame]); }
};

/// The frames that a line's statistics are taken over: its loud ones, and a tenth of a second around them.
[[nodiscard]] Mask measured_frames(const Analysis& analysis);

/// It uses up the analysis's spectrum.
[[nodiscard]] Articulation articulate(Analysis analysis, const Hearing& hearing,
                                      const JawNetwork& network = fitted_jaw_network());

} // namespace troupe::lipsync
