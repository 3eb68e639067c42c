#pragma once

#include "lipsync/sound/analysis.hpp"

namespace troupe::lipsync {

inline constexpr std::size_t tap_count = 5;
inline constexpr std::size_t input_count = tap_count * band_count;

using Inputs = std::array<float, input_count>;

/// What the jaw network sees of a line: its spectrum, with the speaker's and the microphone's own colour taken out.
class Features {
public:
    Features(Spectrum spectrum, const Mask& speech);

    /// The bands now, and 3 and 6 frames before and after. The further ones are blurred more.
    [[nodiscard]] Inputs at(std::size_t frame) const;

private:
    Spectrum frames_;
    std::array<Series, tap_count> kernels_;
};

} // namespace troupe::lipsync
