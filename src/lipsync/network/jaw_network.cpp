#include "lipsync/network/jaw_network.hpp"

#include <algorithm>

namespace troupe::lipsync {

float JawNetwork::predict(const Inputs& inputs) const {
    std::array<Term, input_count> terms;
    for (std::uint32_t input = 0; input < input_count; ++input) {
        terms[input] = {input, inputs[input]};
    }
    Strip sums = biases;
    add_terms(sums, input_weights.data(), terms);
    float opening = 0;
    for (std::size_t unit = 0; unit < sums.size(); ++unit) {
        opening += std::max(sums[unit], 0.0F) * output_weights[unit];
    }
    return opening;
}

const JawNetwork& fitted_jaw_network() {
    static constexpr JawNetwork network{
#include "lipsync/network/jaw_weights.inc"
    };
    return network;
}

} // namespace troupe::lipsync
