#pragma once

#include "lipsync/sound/four_floats.hpp"

#include <array>

namespace troupe::lipsync {

inline constexpr std::size_t fourier_length = 512;

/// Eight real signals side by side: four as the real parts, and four as the imaginary parts.
struct EightSignals {
    FourFloats real{};
    FourFloats imaginary{};
};

/// The power in each bin below half the sample rate, for eight signals at once. It uses them up.
/// Side by side they fill the vector registers, which is several times as quick as a library's one at a time.
void fourier_powers(std::array<EightSignals, fourier_length>& signals,
                    std::array<EightSignals, fourier_length / 2>& powers);

} // namespace troupe::lipsync
