#include "lipsync/sound/spectrum.hpp"

#include "lipsync/sound/analysis_rate.hpp"
#include "lipsync/sound/fourier.hpp"
#include "troupe/lipsync/lipsync.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace troupe::lipsync {
namespace {

constexpr std::size_t window_length = 400;
constexpr std::size_t side_by_side = 8;
constexpr float bin_hz = float{analysis_rate} / fourier_length;

/// Edge 0 is the foot of the first band's triangle, and edge b + 1 the centre of band b.
float mel_edge_hz(std::size_t edge) {
    const float low = std::log1p(60.0F / 700);
    const float high = std::log1p(7600.0F / 700);
    return 700 * std::expm1(low + (high - low) * static_cast<float>(edge) / (band_count + 1));
}

class BandAnalyser {
public:
    BandAnalyser() {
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

    /// Adds a frame to the spectrum for each of up to eight windows.
    void analyse(std::span<const float* const> windows, Spectrum& spectrum) {
        load(windows);
        fourier_powers(signals_, powers_);
        std::array<Bands, side_by_side> frames{};
        for (std::size_t band = 0; band < band_count; ++band) {
            EightSignals sum;
            const EightSignals* bin = &powers_[triangles_[band].first_bin];
            for (const float weight : triangles_[band].weights) {
                sum = {sum.real + bin->real * weight, sum.imaginary + bin->imaginary * weight};
                ++bin;
            }
            for (std::size_t lane = 0; lane < side_by_side / 2; ++lane) {
                frames[2 * lane][band] = sum.real[lane];
                frames[2 * lane + 1][band] = sum.imaginary[lane];
            }
        }
        spectrum.insert(spectrum.end(), frames.begin(), frames.begin() + std::ssize(windows));
    }

private:
    /// The two windows in one complex signal share their rounding errors, so they are neighbours.
    void load(std::span<const float* const> windows) {
        std::array<const float*, side_by_side> w{};
        std::fill(std::copy(windows.begin(), windows.end(), w.begin()), w.end(), windows.back());
        EightSignals sum;
        for (std::size_t i = 0; i < window_length; ++i) {
            const EightSignals samples{{w[0][i], w[2][i], w[4][i], w[6][i]}, {w[1][i], w[3][i], w[5][i], w[7][i]}};
            signals_[i] = samples;
            sum = {sum.real + samples.real * hann_[i], sum.imaginary + samples.imaginary * hann_[i]};
        }
        // Without its mean, a DC offset doesn't leak into the lowest bands.
        const EightSignals mean{sum.real / hann_total_, sum.imaginary / hann_total_};
        for (std::size_t i = 0; i < window_length; ++i) {
            signals_[i] = {(signals_[i].real - mean.real) * hann_[i],
                           (signals_[i].imaginary - mean.imaginary) * hann_[i]};
        }
        std::fill(signals_.begin() + window_length, signals_.end(), EightSignals());
    }

    struct Triangle {
        std::size_t first_bin = 0;
        std::vector<float> weights;
    };

    std::array<float, window_length> hann_{};
    float hann_total_ = 0;
    std::array<Triangle, band_count> triangles_;
    std::array<EightSignals, fourier_length> signals_;
    std::array<EightSignals, fourier_length / 2> powers_;
};

} // namespace

Spectrum mel_spectrum(std::unique_ptr<audio::Stream> sound) {
    sound = at_analysis_rate(std::move(sound));
    BandAnalyser analyser;
    Spectrum spectrum;

    // Half a window of padding on each side puts a window's start where its centre is in the sound.
    std::vector<float> pending;
    std::vector<const float*> windows;
    std::uint64_t dropped = 0;
    const auto next_start = [&](std::size_t ahead) {
        const std::uint64_t centre = std::uint64_t{spectrum.size() + ahead} * analysis_rate / frames_per_second;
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
        while (next_start(ended ? 0 : side_by_side - 1) + window_length <= pending.size()) {
            windows.clear();
            while (windows.size() < side_by_side && next_start(windows.size()) + window_length <= pending.size()) {
                windows.push_back(&pending[next_start(windows.size())]);
            }
            analyser.analyse(windows, spectrum);
        }
        const std::size_t used = next_start(0);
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
