#include "lipsync/sound/fourier.hpp"
#include "lipsync/sound/spectrum.hpp"
#include "support/support.hpp"

#include <complex>
#include <numbers>
#include <random>

namespace troupe::lipsync {
namespace {

/// The power that is heard in a quarter of a second of one tone.
double tone_power(double hertz, std::uint32_t sample_rate) {
    audio::Pcm sound{sample_rate};
    for (std::uint32_t i = 0; i < sample_rate / 4; ++i) {
        sound.samples.push_back(
            static_cast<std::int16_t>(9000 * std::sin(2 * std::numbers::pi * hertz * i / sample_rate)));
    }
    const Spectrum spectrum = mel_spectrum(audio::stream_of(sound));
    EXPECT_EQ(spectrum.size(), 16U);
    return power_between(spectrum, 0, 8000).at(7);
}

TEST(Fourier, GivesThePowersOfTheDefinition) {
    std::mt19937 random(1);
    std::array<EightSignals, fourier_length> signals;
    for (EightSignals& samples : signals) {
        for (int lane = 0; lane < 4; ++lane) {
            samples.real[lane] = static_cast<float>(random() % 201) / 100 - 1;
            samples.imaginary[lane] = static_cast<float>(random() % 201) / 100 - 1;
        }
    }
    auto used = signals;
    std::array<EightSignals, fourier_length / 2> powers;
    fourier_powers(used, powers);
    for (std::size_t bin = 0; bin < powers.size(); ++bin) {
        const std::size_t lane = bin % 4;
        std::complex<double> first;
        std::complex<double> other;
        for (std::size_t i = 0; i < fourier_length; ++i) {
            const auto turn = std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(bin * i) / fourier_length);
            first += turn * double{signals[i].real[lane]};
            other += turn * double{signals[i].imaginary[lane]};
        }
        EXPECT_NEAR(powers[bin].real[lane], std::norm(first), 0.01) << bin;
        EXPECT_NEAR(powers[bin].imaginary[lane], std::norm(other), 0.01) << bin;
    }
}

TEST(Spectrum, HearsA48KilohertzSoundAsA16KilohertzOne) {
    for (const double hertz : {200, 1000, 4000, 6500}) {
        EXPECT_NEAR(tone_power(hertz, 48000) / tone_power(hertz, 16000), 1, 0.03) << hertz;
    }
    for (const double hertz : {9700, 12000, 17000}) {
        EXPECT_LT(tone_power(hertz, 48000) / tone_power(1000, 16000), std::pow(10, -4.5)) << hertz;
    }
}

} // namespace
} // namespace troupe::lipsync
