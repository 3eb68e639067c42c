#pragma once

#include "lipsync/sound/series.hpp"

#include <optional>

namespace troupe::lipsync {

/// For each frame, from 0 where there is only noise to 1 where there is a voice.
/// Without a level in dB below full scale, it is set from the recording's own steady noise.
[[nodiscard]] Series noise_gate(const Series& power, std::optional<float> level_db);

/// The frames within `reach` of one on which the gate is at least half open.
[[nodiscard]] Mask near_voice(const Series& gate, std::size_t reach);

} // namespace troupe::lipsync
