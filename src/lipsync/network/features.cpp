#include "lipsync/network/features.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace troupe::lipsync {
namespace {

constexpr std::array<int, tap_count> tap_offsets{-6, -3, 0, 3, 6};

/// What to multiply each band by. Its loud frames are brought halfway, in decibels, to those of the average band:
/// that evens out voices and microphones, but doesn't blow up a band that holds only noise.
Bands band_gains(const Spectrum& spectrum, const Mask& speech) {
    Bands loud{};
    Series band_power(spectrum.size());
    for (std::size_t band = 0; band < band_count; ++band) {
        std::transform(spectrum.begin(), spectrum.end(), band_power.begin(),
                       [&](const Bands& bands) { return bands[band]; });
        loud[band] = quantile(band_power, speech, 0.95);
    }
    const double average = std::max(std::accumulate(loud.begin(), loud.end(), 0.0) / band_count, 1e-15);
    Bands gains{};
    for (std::size_t band = 0; band < band_count; ++band) {
        gains[band] = static_cast<float>(1 / std::sqrt(std::max<double>(loud[band], average * 1e-4) * average));
    }
    return gains;
}

/// Centres each band on its mean in speech, and gives all of them one scale.
void standardise_bands(Spectrum& spectrum, const Mask& speech) {
    constexpr double least_spread = 0.05;
    std::array<double, band_count> mean{};
    double squares = 0;
    const auto count = static_cast<double>(std::max<std::ptrdiff_t>(std::count(speech.begin(), speech.end(), 1), 1));
    for (std::size_t frame = 0; frame < spectrum.size(); ++frame) {
        if (speech[frame] != 0) {
            const Bands& bands = spectrum[frame];
            std::transform(mean.begin(), mean.end(), bands.begin(), mean.begin(),
                           [&](double sum, float value) { return sum + value / count; });
            squares += std::inner_product(bands.begin(), bands.end(), bands.begin(), 0.0) / count;
        }
    }
    const double variance = (squares - std::inner_product(mean.begin(), mean.end(), mean.begin(), 0.0)) / band_count;
    const double scale = 1 / std::sqrt(std::max(variance, least_spread * least_spread));
    for (Bands& bands : spectrum) {
        for (std::size_t band = 0; band < band_count; ++band) {
            bands[band] = static_cast<float>((bands[band] - mean[band]) * scale);
        }
    }
}

} // namespace

Features::Features(Spectrum spectrum, const Mask& speech) : frames_(std::move(spectrum)) {
    // The floor keeps digital silence about as far below the voice as a quiet room is.
    constexpr float floor = 1e-5F;
    constexpr float compression = 0.1F;
    const Bands gains = band_gains(frames_, speech);
    for (Bands& bands : frames_) {
        for (std::size_t band = 0; band < band_count; ++band) {
            bands[band] = std::pow(bands[band] * gains[band] + floor, compression);
        }
    }
    standardise_bands(frames_, speech);
    std::transform(tap_offsets.begin(), tap_offsets.end(), kernels_.begin(), [](int offset) {
        return gaussian_kernel(std::max(0.7F, static_cast<float>(std::abs(offset)) / 3));
    });
}

Inputs Features::at(std::size_t frame) const {
    Inputs inputs{};
    for (std::size_t tap = 0; tap < tap_count; ++tap) {
        Bands sum{};
        std::ptrdiff_t at = static_cast<std::ptrdiff_t>(frame) + tap_offsets[tap] - std::ssize(kernels_[tap]) / 2;
        for (const float weight : kernels_[tap]) {
            const Bands& bands =
                frames_[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(at++, 0, std::ssize(frames_) - 1))];
            for (std::size_t band = 0; band < band_count; ++band) {
                sum[band] += weight * bands[band];
            }
        }
        std::copy(sum.begin(), sum.end(), &inputs[tap * band_count]);
    }
    return inputs;
}

} // namespace troupe::lipsync
