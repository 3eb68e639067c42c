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

/// `Count` samples from `first` on, with silence past the end.
template <std::size_t Count>
[[nodiscard]] std::array<std::int16_t, Count> frame_at(SampleView samples, std::size_t first) {
    std::array<std::int16_t, Count> frame{};
    std::copy_n(samples.data() + first, std::min(Count, samples.size() - first), frame.data());
    return frame;
}

} // namespace troupe::audio
