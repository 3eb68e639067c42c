#pragma once

#include "troupe/audio/pcm.hpp"

namespace troupe::dubbing {

/// The same speech in at most `frames`, at the same pitch. A sound that is short enough comes back as it is.
[[nodiscard]] audio::Pcm sped_up(const audio::Pcm& sound, std::size_t frames);

} // namespace troupe::dubbing
