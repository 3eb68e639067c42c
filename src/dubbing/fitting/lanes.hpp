#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

/// Sums over samples, in separate running totals that the compiler keeps in vector registers.
namespace troupe::dubbing {

using Lanes = std::array<float, 8>;

/// Runs `total = add(total, i)` for each i below `count`.
template <class Add> [[nodiscard]] Lanes in_lanes(std::size_t count, const Add& add) {
    Lanes totals{};
    std::size_t at = 0;
    for (; at + totals.size() <= count; at += totals.size()) {
        for (std::size_t lane = 0; lane < totals.size(); ++lane) {
            totals[lane] = add(totals[lane], at + lane);
        }
    }
    float rest = totals[0];
    for (; at < count; ++at) {
        rest = add(rest, at);
    }
    totals[0] = rest;
    return totals;
}

[[nodiscard]] inline float peak_of(std::span<const float> samples) {
    const Lanes peaks = in_lanes(samples.size(), [&](float peak, std::size_t i) {
        const float size = std::abs(samples[i]);
        return size > peak ? size : peak;
    });
    return *std::max_element(peaks.begin(), peaks.end());
}

/// The sum of the squares of `value(i)`.
template <class Value> [[nodiscard]] float energy_of(std::size_t count, const Value& value) {
    const Lanes sums = in_lanes(count, [&](float sum, std::size_t i) { return sum + value(i) * value(i); });
    return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

} // namespace troupe::dubbing
