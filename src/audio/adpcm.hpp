#pragma once

#include "troupe/core/bytes.hpp"

#include <algorithm>
#include <array>

/// What the consoles' 4-bit codecs have in common.
namespace troupe::audio {

using Samples = std::vector<std::int16_t>;
using SampleView = std::span<const std::int16_t>;

template <class T> [[nodiscard]] constexpr std::int16_t clamp16(T value) {
    return static_cast<std::int16_t>(std::clamp<T>(value, -32768, 32767));
}

/// The low four bits, as -8 to 7.
[[nodiscard]] constexpr int signed_nibble(int bits) {
    return ((bits & 0xF) ^ 8) - 8;
}

/// Calls `work(first, frame)` for each frame of `Length` samples. The two samples before the frame come first, and
/// there is silence outside the sound.
template <std::size_t Length, class Work> void for_each_frame(SampleView samples, const Work& work) {
    constexpr std::size_t before = 2;
    for (std::size_t first = 0; first < samples.size(); first += Length) {
        if (first > 0 && first + Length <= samples.size()) {
            work(first, samples.data() + first - before);
            continue;
        }
        std::array<std::int16_t, before + Length> frame{};
        const std::size_t known = std::min(first, before);
        std::copy(samples.data() + first - known, samples.data() + std::min(first + Length, samples.size()),
                  frame.data() + before - known);
        work(first, frame.data());
    }
}

} // namespace troupe::audio
