#pragma once

#include "lipsync/jaw_network.hpp"

namespace troupe::lipsync {

/// The frames that a line's statistics are taken over: its loud ones, and a tenth of a second around them.
[[nodiscard]] Mask measured_frames(const Analysis& analysis);

/// Openings from 0 to 1 that move as a real jaw does. It uses up the analysis's spectrum.
[[nodiscard]] Series natural_openings(Analysis analysis, const JawNetwork& network);

} // namespace troupe::lipsync
