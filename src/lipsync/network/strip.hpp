#pragma once

#include <array>
#include <cstdint>
#include <span>

/// The inner loop of both networks.
namespace troupe::lipsync {

/// As many units as stay in a processor's registers.
using Strip = std::array<float, 32>;

/// A row of weights, and what to multiply it by.
struct Term {
    std::uint32_t row = 0;
    float value = 0;
};

/// Adds each term's row, times its value, to the sums. It uses the widest vectors that the processor has. Each unit
/// is summed in the same order at any width, so the result has the same bits everywhere.
void add_terms(Strip& sums, const Strip* rows, std::span<const Term> terms);

} // namespace troupe::lipsync
