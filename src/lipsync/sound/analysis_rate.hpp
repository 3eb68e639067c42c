#pragma once

#include "audio/stream.hpp"

namespace troupe::lipsync {

inline constexpr std::uint32_t analysis_rate = 16000;

/// A mono sound at that rate, with no delay.
[[nodiscard]] std::unique_ptr<audio::Stream> at_analysis_rate(std::unique_ptr<audio::Stream> sound);

} // namespace troupe::lipsync
