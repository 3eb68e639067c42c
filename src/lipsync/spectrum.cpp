#include "lipsync/spectrum.hpp"

#include "audio/resample.hpp"
#include "troupe/lipsync/lipsync.hpp"

#include <kiss_fftr.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace troupe::lipsync {
namespace {

constexpr std::uint32_t analysis_rate = 16000;
constexpr std::size_t window_length = 400;
constexpr std::size_t fft_length = 512;
constexpr float bin_hz = float{analysis_rate} / fft_length;

/// Edge 0 is the foot of the first band's triangle, and edge b + 1 the centre of band b.
float mel_edge_hz(std::size_t edge) {
    const float low = std::log1p(60.0F / 700);
    const float high = std::log1p(7600.0F / 700);
    return 700 * std::expm1(low + (high - low) * static_cast<float>(edge) / (band_count + 1));
}

class BandAnalyser {
public:
    BandAnalyser() {
        if (!plan_) {
            throw std::bad_alloc();
        }
        for (std::size_t i = 0; i < window_length; ++i) {
            hann_[i] =
                0.5F - 0.5F * std::cos(2 * std::numbers::pi_v<float> * static_cast<float>(i) / (window_length - 1));
        }
        hann_total_ = std::accumulate(hann_.begin(), hann_.end(), 0.0F);
        for (std::size_t band = 0; band < band_count; ++band) {
            const float low = mel_edge_hz(band);
            const float centre = mel_edge_hz(band + 1);
            const float high = mel_edge_hz(band + 2);
            Triangle& triangle = triangles_[band];
            triangle.first_bin = static_cast<std::size_t>(std::ceil(low / bin_hz));
            for (std::size_t bin = triangle.first_bin; static_cast<float>(bin) * bin_hz < high; ++bin) {
                const float hz = static_cast<float>(bin) * bin_hz;
                triangle.weights.push_back(std::min((hz - low) / (centre - low), (high - hz) / (high - centre)));
            }
        }
    }

    Bands analyse(const float* samples) {
        // Without its mean, a DC offset doesn't leak into the lowest bands.
        const float mean = std::transform_reduce(hann_.begin(), hann_.end(), samples, 0.0F) / hann_total_;
        for (std::size_t i = 0; i < window_length; ++i) {
            windowed_[i] = (samples[i] - mean) * hann_[i];
        }
        kiss_fftr(plan_.get(), windowed_.data(), bins_.data());
        Bands bands{};
        for (std::size_t band = 0; band < band_count; ++band) {
            float power = 0;
            const kiss_fft_cpx* bin = &bins_[triangles_[band].first_bin];
            for (const float weight : triangles_[band].weights) {
                power += weight * (bin->r * bin->r + bin->i * bin->i);
                ++bin;
            }
            bands[band] = power;
        }
        return bands;
    }

private:
    struct Triangle {
        std::size_t first_bin = 0;
        std::vector<float> weights;
    };

    std::unique_ptr<kiss_fftr_state, void (*)(void*)> plan_{kiss_fftr_alloc(fft_length, 0, nullptr, nullptr), free};
    std::array<float, window_length> hann_{};
    float hann_total_ = 0;
    std::array<Triangle, band_count> triangles_;
    std::array<float, fft_length> windowed_{};
    std::array<kiss_fft_cpx, fft_length / 2 + 1> bins_{};
};

} // namespace

Spectrum mel_spectrum(std::unique_ptr<audio::Stream> sound) {
    sound = audio::with_rate(std::move(sound), analysis_rate, audio::Quality::analysis);
    BandAnalyser analyser;
    Spectrum spectrum;

    // Half a window of padding on each side puts a window's start where its centre is in the sound.
    std::vector<float> pending;
    std::uint64_t dropped = 0;
    const auto next_start = [&] {
        const std::uint64_t centre = std::uint64_t{spectrum.size()} * analysis_rate / frames_per_second;
        return static_cast<std::size_t>(centre - dropped);
    };
    for (bool ended = false; !ended;) {
        const std::span<const float> block = sound->next();
        ended = block.empty();
        if (pending.empty()) {
            pending.resize(window_length / 2, ended ? 0 : block.front());
        }
        pending.insert(pending.end(), block.begin(), block.end());
        pending.resize(pending.size() + (ended ? window_length / 2 : 0), pending.back());
        while (next_start() + window_length <= pending.size()) {
            spectrum.push_back(analyser.analyse(&pending[next_start()]));
        }
        const std::size_t used = next_start();
        pending.erase(pending.begin(), pending.begin() + static_cast<std::ptrdiff_t>(used));
        dropped += used;
    }
    return spectrum;
}

Series power_between(const Spectrum& spectrum, float low_hz, float high_hz) {
    const auto first_band_from = [](float hz) {
        std::size_t band = 0;
        while (band < band_count && mel_edge_hz(band + 1) < hz) {
            ++band;
        }
        return band;
    };
    const std::size_t first = first_band_from(low_hz);
    const std::size_t end = first_band_from(high_hz);
    Series sum;
    sum.reserve(spectrum.size());
    for (const Bands& bands : spectrum) {
        sum.push_back(std::accumulate(bands.data() + first, bands.data() + end, 0.0F));
    }
    return sum;
}

} // namespace troupe::lipsync
