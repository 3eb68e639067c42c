#pragma once

#include "lipsync/network/features.hpp"
#include "lipsync/network/strip.hpp"

namespace troupe::lipsync {

/// One hidden layer of rectified units, from a frame's Features to the jaw's opening as a standard score.
struct JawNetwork {
    std::array<Strip, input_count> input_weights;
    Strip biases;
    Strip output_weights;

    [[nodiscard]] float predict(const Inputs& inputs) const;
};

/// The weights that tools/lipsync/fit.py writes.
[[nodiscard]] const JawNetwork& fitted_jaw_network();

} // namespace troupe::lipsync
