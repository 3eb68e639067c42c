#pragma once

#include "audio/stream.hpp"
#include "lipsync/sound/series.hpp"

namespace troupe::lipsync {

/// How loud each frame is. Frame k covers the samples from floor(k × rate / 60) up to the next frame's first,
/// and a last part that fills no frame is dropped. A DC offset changes no measure.
struct Levels {
    Series swing; ///< The greatest sample minus the least.
    Series power; ///< The samples' variance.
    Series pitch; ///< The frequency, in Hz, of a sine that would change as fast. It is high in a hiss.

    std::uint64_t hundredths = 0; ///< The length of the whole sound in hundredths of a second, rounded down.
};

/// Passes a mono sound through unchanged, and adds its frames to `levels` as they go by.
[[nodiscard]] std::unique_ptr<audio::Stream> metered(std::unique_ptr<audio::Stream> sound, Levels& levels);

} // namespace troupe::lipsync
