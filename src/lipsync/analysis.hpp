#pragma once

#include "lipsync/levels.hpp"
#include "lipsync/spectrum.hpp"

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

} // namespace troupe::lipsync
