#pragma once

#include "audio/stream.hpp"
#include "troupe/lipsync/lipsync.hpp"

namespace troupe::lipsync {

/// As the public `mouth_curve`, for a sound from anywhere.
[[nodiscard]] Curve mouth_curve(std::unique_ptr<audio::Stream> sound, const Settings& settings);

} // namespace troupe::lipsync
