#pragma once

#include "lipsync/phones.hpp"
#include "lipsync/sound/analysis.hpp"

namespace troupe::lipsync {

/// What the phone network hears in each frame of a line.
struct Hearing {
    std::vector<Chances> phones;
    Series jaw;   ///< About 0 when shut, and 1 when wide.
    Series lips;  ///< The same for the gap between the lips.
    Series width; ///< About −1 when round, and 1 when spread.
};

/// Runs the network whose weights tools/lipsync/fit.py writes. The analysis must have its spectrum.
[[nodiscard]] Hearing run_phone_network(const Analysis& analysis);

} // namespace troupe::lipsync
