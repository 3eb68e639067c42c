#pragma once

#include "lipsync/sound/levels.hpp"
#include "lipsync/sound/spectrum.hpp"

#include <optional>

namespace troupe::lipsync {

/// All that is kept of a recording, a value a frame. Every part has floor(60 × seconds) frames.
struct Analysis {
    Levels levels;
    Series gate;
    Spectrum spectrum; ///< Empty unless it was asked for.
};

enum class Detail { levels, spectrum };

/// Reads the sound once, as mono. `gate_db` is that of `Settings`.
[[nodiscard]] Analysis analyse(std::unique_ptr<audio::Stream> sound, Detail detail, std::optional<float> gate_db);

/// The frames within `reach` of one where the gate is open and the level is within `range_db` of the line's loud ones.
[[nodiscard]] Mask speech_frames(const Analysis& analysis, float range_db, std::size_t reach);

} // namespace troupe::lipsync
