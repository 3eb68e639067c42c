#include "lipsync/sound/fourier.hpp"

#include <cmath>
#include <complex>
#include <cstdint>
#include <numbers>

namespace troupe::lipsync {
namespace {

struct FourierTables {
    std::array<EightSignals, fourier_length / 2> turns;
    std::array<std::uint16_t, fourier_length> place_of_bin{}; ///< Its number with the bits in reverse.

    FourierTables() {
        for (std::size_t i = 0; i < turns.size(); ++i) {
            const std::complex<float> turn(
                std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(i) / fourier_length));
            turns[i] = {FourFloats{} + turn.real(), FourFloats{} + turn.imag()};
        }
        for (std::size_t bin = 1; bin < fourier_length; ++bin) {
            place_of_bin[bin] = static_cast<std::uint16_t>(place_of_bin[bin / 2] / 2 + bin % 2 * fourier_length / 2);
        }
    }
};

/// One pass of a radix-2 transform, decimated in frequency.
template <std::size_t half> void halve(EightSignals* signals, const EightSignals* turns) {
    for (EightSignals* low = signals; low != signals + fourier_length; low += 2 * half) {
        for (std::size_t i = 0; i < half; ++i) {
            const EightSignals a = low[i];
            const EightSignals b = low[i + half];
            const EightSignals& turn = turns[i * (fourier_length / 2 / half)];
            const EightSignals gap{a.real - b.real, a.imaginary - b.imaginary};
            low[i] = {a.real + b.real, a.imaginary + b.imaginary};
            low[i + half] = half == 1 ? gap
                                      : EightSignals{gap.real * turn.real - gap.imaginary * turn.imaginary,
                                                     gap.real * turn.imaginary + gap.imaginary * turn.real};
        }
    }
    if constexpr (half > 1) {
        halve<half / 2>(signals, turns);
    }
}

} // namespace

void fourier_powers(std::array<EightSignals, fourier_length>& signals,
                    std::array<EightSignals, fourier_length / 2>& powers) {
    static const FourierTables tables;
    halve<fourier_length / 2>(signals.data(), tables.turns.data());

    // A real signal's spectrum mirrors itself, and that tells the two in each complex signal apart.
    const auto power = [](FourFloats x, FourFloats y) { return (x * x + y * y) * 0.25F; };
    for (std::size_t bin = 0; bin < powers.size(); ++bin) {
        const EightSignals& a = signals[tables.place_of_bin[bin]];
        const EightSignals& b = signals[tables.place_of_bin[(fourier_length - bin) % fourier_length]];
        powers[bin] = {power(a.real + b.real, a.imaginary - b.imaginary),
                       power(a.imaginary + b.imaginary, a.real - b.real)};
    }
}

} // namespace troupe::lipsync
