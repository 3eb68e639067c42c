#pragma once

#include "lipsync/sound/levels.hpp"

namespace troupe::lipsync {

/// Openings from 0 to 1 that follow loudness as Heavy Iron's own curves do.
[[nodiscard]] Series game_openings(const Levels& levels, const Series& gate);

} // namespace troupe::lipsync
