#pragma once

#include "audio/stream.hpp"
#include "lipsync/sound/series.hpp"

#include <array>
#include <deque>

namespace troupe::lipsync {

inline constexpr std::size_t band_count = 32;

/// The power in each mel band from 60 to 7,600 Hz.
using Bands = std::array<float, band_count>;

/// Frame k is the 25 ms centred on k / 60 s. It grows without being copied, since an hour takes 28 MB.
using Spectrum = std::deque<Bands>;

/// Reads a mono sound of any rate to its end. There is a frame for every centre that lies within it.
[[nodiscard]] Spectrum mel_spectrum(std::unique_ptr<audio::Stream> sound);

/// The summed power of the bands whose centres lie in a range.
[[nodiscard]] Series power_between(const Spectrum& spectrum, float low_hz, float high_hz);

} // namespace troupe::lipsync
