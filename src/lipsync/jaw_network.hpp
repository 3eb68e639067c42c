#pragma once

#include "lipsync/features.hpp"

namespace troupe::lipsync {

/// One hidden layer of rectified units, from a frame's Features to the jaw's opening as a standard score.
struct JawNetwork {
    static constexpr std::size_t unit_count = 32;
    using Units = std::array<float, unit_count>;

    std::array<Units, input_count> input_weights;
    Units biases;
    Units output_weights;

    [[nodiscard]] float predict(const Inputs& inputs) const;
};

/// The weights that tools/lipsync/fit_natural.py writes.
[[nodiscard]] const JawNetwork& fitted_jaw_network();

} // namespace troupe::lipsync
