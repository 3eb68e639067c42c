#pragma once

#include "dubbing/fitting/wave.hpp"

namespace troupe::dubbing {

/// The same speech in at most `frames`, at the same pitch. A wave that is short enough comes back as it is.
[[nodiscard]] Wave sped_up(Wave wave, std::size_t frames);

} // namespace troupe::dubbing
