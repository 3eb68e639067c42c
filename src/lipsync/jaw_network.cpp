#include "lipsync/jaw_network.hpp"

#include <algorithm>

// Each unit sums its inputs in the same order at any vector width, so both versions give the same bits.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define TROUPE_WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define TROUPE_WIDEST_VECTORS
#endif

namespace troupe::lipsync {
namespace {

TROUPE_WIDEST_VECTORS JawNetwork::Units weighted_sums(const JawNetwork& network, const Inputs& inputs) {
    JawNetwork::Units sums = network.biases;
    for (std::size_t input = 0; input < input_count; ++input) {
#pragma GCC unroll 8
        for (std::size_t unit = 0; unit < JawNetwork::unit_count; ++unit) {
            sums[unit] += inputs[input] * network.input_weights[input][unit];
        }
    }
    return sums;
}

} // namespace

float JawNetwork::predict(const Inputs& inputs) const {
    const Units sums = weighted_sums(*this, inputs);
    float opening = 0;
    for (std::size_t unit = 0; unit < unit_count; ++unit) {
        opening += std::max(sums[unit], 0.0F) * output_weights[unit];
    }
    return opening;
}

const JawNetwork& fitted_jaw_network() {
    static constexpr JawNetwork network{
#include "lipsync/jaw_weights.inc"
    };
    return network;
}

} // namespace troupe::lipsync
