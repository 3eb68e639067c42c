#pragma once

#include "dubbing/fitting/wave.hpp"

namespace troupe::dubbing {

/// What can be told of a take as it was recorded.
struct Measures {
    /// The seconds between which there is anything but the room's own noise. Breath and soft consonants count.
    /// A take without any has its whole length.
    double sound_start = 0;
    double sound_end = 0;

    /// How far the voice stands above steady noise, in dB. Nothing if the take has no pause that shows it.
    std::optional<double> above_noise;

    std::size_t clipped_places = 0;

    /// The same for the same sound, in whatever file. 0 for silence.
    std::uint64_t fingerprint = 0;
};

[[nodiscard]] Measures measure(const Wave& wave);

/// The stretches of a recording, of any length, that have speech and no label.
[[nodiscard]] std::vector<Label> unlabelled_speech(const File& recording, std::span<const Label> labels);

} // namespace troupe::dubbing
