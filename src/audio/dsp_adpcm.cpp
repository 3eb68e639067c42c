#include "audio/dsp_adpcm.hpp"

#include "core/fail.hpp"

#include <cmath>

namespace troupe::audio {
namespace {

constexpr int dsp_weight_bits = 11;
constexpr int dsp_unit = 1 << dsp_weight_bits;
constexpr int dsp_largest_exponent = 12;

using DspPredictors = decltype(DspState::predictors);
using DspPredictor = DspPredictors::value_type;
using DspFrame = std::array<std::int16_t, dsp_frame_samples>;

/// Sums of products of a sample (0), the one before it (1) and the one before that (2).
struct Covariance {
    std::int64_t r01 = 0, r02 = 0, r11 = 0, r12 = 0, r22 = 0;

    void add(const Covariance& other) {
        r01 += other.r01;
        r02 += other.r02;
        r11 += other.r11;
        r12 += other.r12;
        r22 += other.r22;
    }

    /// The energy that a predictor leaves in one frame, less a part that is the same for all predictors.
    [[nodiscard]] std::int64_t residual(const DspPredictor& predictor) const {
        const std::int64_t a = predictor[0];
        const std::int64_t b = predictor[1];
        return a * (a * r11 + 2 * b * r12 - 2 * dsp_unit * r01) + b * (b * r22 - 2 * dsp_unit * r02);
    }
};

/// One for each frame or, in a long sound, for an even spread of them.
std::vector<Covariance> frame_covariances(SampleView samples) {
    constexpr std::size_t most_frames = 8192;
    const std::size_t stride = dsp_frame_samples * (1 + samples.size() / dsp_frame_samples / most_frames);
    std::vector<Covariance> frames;
    for (std::size_t first = 0; first < samples.size(); first += stride) {
        Covariance& sum = frames.emplace_back();
        const std::size_t end = std::min(first + dsp_frame_samples, samples.size());
        for (std::size_t i = std::max<std::size_t>(first, 2); i < end; ++i) {
            const std::int64_t x0 = samples[i];
            const std::int64_t x1 = samples[i - 1];
            const std::int64_t x2 = samples[i - 2];
            sum.add({x0 * x1, x0 * x2, x1 * x1, x1 * x2, x2 * x2});
        }
    }
    return frames;
}

/// The least-squares predictor, pulled inside the triangle of stable ones.
DspPredictor best_predictor(const Covariance& sum) {
    constexpr double damping = 1.000001; // Keeps a constant signal solvable.
    constexpr double margin = 0.999;
    const double r11 = static_cast<double>(sum.r11) * damping + 1;
    const double r22 = static_cast<double>(sum.r22) * damping + 1;
    const auto r12 = static_cast<double>(sum.r12);
    const auto r01 = static_cast<double>(sum.r01);
    const auto r02 = static_cast<double>(sum.r02);

    const double b = std::clamp((r02 * r11 - r01 * r12) / (r11 * r22 - r12 * r12), -margin, margin);
    const double a = std::clamp((r01 - b * r12) / r11, -margin * (1 - b), margin * (1 - b));
    return {static_cast<std::int16_t>(std::lround(a * dsp_unit)), static_cast<std::int16_t>(std::lround(b * dsp_unit))};
}

/// Lloyd's algorithm: each frame joins the predictor that suits it, and each predictor is refitted to its frames.
DspPredictors fit_predictors(SampleView samples) {
    constexpr int rounds = 8;
    DspPredictors predictors{
        {{0, 0}, {-1600, -800}, {1850, 0}, {1200, -1200}, {2450, -1000}, {2900, -1750}, {3500, -1600}, {3850, -1900}}};
    const std::vector<Covariance> frames = frame_covariances(samples);
    for (int round = 0; round < rounds; ++round) {
        std::array<Covariance, dsp_predictor_count> clusters{};
        for (const Covariance& frame : frames) {
            std::array<std::int64_t, dsp_predictor_count> residuals{};
            for (std::size_t p = 0; p < dsp_predictor_count; ++p) {
                residuals[p] = frame.residual(predictors[p]);
            }
            clusters[std::min_element(residuals.begin(), residuals.end()) - residuals.begin()].add(frame);
        }
        for (std::size_t p = 0; p < dsp_predictor_count; ++p) {
            if (clusters[p].r11 > 0) {
                predictors[p] = best_predictor(clusters[p]);
            }
        }
    }
    return predictors;
}

/// One value for each predictor. A loop over lanes has no branch and one shift count, so it becomes vector code.
template <class T> using Lanes = std::array<T, dsp_predictor_count>;

/// Codes frames one after another, each from the samples that a decoder will have by then.
class DspFrameCoder {
public:
    explicit DspFrameCoder(const DspState& state) : y1_(state.y1), y2_(state.y2) {
        for (std::size_t p = 0; p < dsp_predictor_count; ++p) {
            a_[p] = state.predictors[p][0];
            b_[p] = state.predictors[p][1];
        }
    }

    void encode(const DspFrame& frame, std::span<std::uint8_t> out) {
        // A step below the one that fits clips a peak, but is often closer on the whole.
        const int fitting = fitting_exponent(frame);
        std::uint32_t least = UINT32_MAX;
        std::int16_t y1 = 0;
        std::int16_t y2 = 0;
        for (int exponent = std::max(fitting - 1, 0); exponent <= std::min(fitting + 1, dsp_largest_exponent);
             ++exponent) {
            const Trial trial = quantise(frame, exponent);
            const std::size_t p = std::min_element(trial.error.begin(), trial.error.end()) - trial.error.begin();
            if (trial.error[p] < least) {
                least = trial.error[p];
                y1 = trial.y1[p];
                y2 = trial.y2[p];
                out[0] = static_cast<std::uint8_t>(p << 4U | exponent);
                for (std::size_t i = 0; i < dsp_frame_samples; i += 2) {
                    out[1 + i / 2] = (trial.nibbles[i][p] & 0xF) << 4 | (trial.nibbles[i + 1][p] & 0xF);
                }
            }
        }
        y1_ = y1;
        y2_ = y2;
    }

private:
    struct Trial {
        std::array<Lanes<std::int16_t>, dsp_frame_samples> nibbles;
        Lanes<std::uint32_t> error;
        Lanes<std::int16_t> y1;
        Lanes<std::int16_t> y2;
    };

    [[nodiscard]] int predict(std::size_t p, std::int16_t y1, std::int16_t y2) const {
        return (a_[p] * y1 + b_[p] * y2 + dsp_unit / 2) >> dsp_weight_bits;
    }

    /// The least exponent at which some predictor's misses all fit a nibble.
    [[nodiscard]] int fitting_exponent(const DspFrame& frame) const {
        Lanes<int> peak{};
        std::int16_t x1 = y1_;
        std::int16_t x2 = y2_;
        for (const std::int16_t x : frame) {
            for (std::size_t p = 0; p < dsp_predictor_count; ++p) {
                const int miss = std::abs(x - predict(p, x1, x2));
                peak[p] = miss > peak[p] ? miss : peak[p];
            }
            x2 = std::exchange(x1, x);
        }
        const int least = *std::min_element(peak.begin(), peak.end());
        int exponent = 0;
        while (exponent < dsp_largest_exponent && least > 8 << exponent) {
            ++exponent;
        }
        return exponent;
    }

    [[nodiscard]] Trial quantise(const DspFrame& frame, int exponent) const {
        constexpr int largest_miss = 16383; // Fourteen squares of it fit 32 bits.
        const int half_step = (1 << exponent) / 2;
        // The inner loop writes only to locals, which the compiler knows not to overlap the weights.
        Lanes<std::int16_t> y1{};
        Lanes<std::int16_t> y2{};
        Lanes<std::uint32_t> error{};
        y1.fill(y1_);
        y2.fill(y2_);
        decltype(Trial::nibbles) all_nibbles{};
        for (std::size_t i = 0; i < dsp_frame_samples; ++i) {
            const int x = frame[i];
            Lanes<std::int16_t> nibbles{};
            for (std::size_t p = 0; p < dsp_predictor_count; ++p) {
                const int predicted = predict(p, y1[p], y2[p]);
                const int nibble = std::min(std::max((x - predicted + half_step) >> exponent, -8), 7);
                const int y = std::min(std::max(predicted + (nibble << exponent), -32768), 32767);
                const auto miss = static_cast<std::int16_t>(std::min(std::abs(x - y), largest_miss));
                nibbles[p] = static_cast<std::int16_t>(nibble);
                error[p] += static_cast<std::uint32_t>(miss * miss);
                y2[p] = std::exchange(y1[p], static_cast<std::int16_t>(y));
            }
            all_nibbles[i] = nibbles;
        }
        return {all_nibbles, error, y1, y2};
    }

    Lanes<std::int16_t> a_{};
    Lanes<std::int16_t> b_{};
    std::int16_t y1_ = 0;
    std::int16_t y2_ = 0;
};

} // namespace

Samples decode_dsp(ByteView frames, std::size_t count, const DspState& state) {
    if (const std::uint64_t needed = (dsp_nibbles(count) + 1) / 2; needed > frames.size()) {
        fail("{} samples of DSP-ADPCM take {} bytes, but there are only {}", count, needed, frames.size());
    }
    Samples samples(count);
    std::int64_t y1 = state.y1;
    std::int64_t y2 = state.y2;
    for (std::size_t first = 0; first < count; first += dsp_frame_samples) {
        const ByteView frame = frames.subspan(first / dsp_frame_samples * dsp_frame_bytes);
        const DspPredictor& weights = state.predictors[(frame[0] >> 4U) % dsp_predictor_count];
        const std::int64_t step = std::int64_t{dsp_unit} << (frame[0] & 0xFU);
        for (std::size_t i = 0; i < std::min(dsp_frame_samples, count - first); ++i) {
            const int nibble = signed_nibble(frame[1 + i / 2] >> (i % 2 == 0 ? 4 : 0));
            const std::int64_t sum = nibble * step + weights[0] * y1 + weights[1] * y2 + dsp_unit / 2;
            samples[first + i] = clamp16(sum >> dsp_weight_bits);
            y2 = std::exchange(y1, samples[first + i]);
        }
    }
    return samples;
}

DspSound encode_dsp(SampleView samples) {
    const DspState state{.predictors = fit_predictors(samples)};
    return {state, encode_dsp_frames(samples, state)};
}

Bytes encode_dsp_frames(SampleView samples, const DspState& state) {
    const std::size_t count = (samples.size() + dsp_frame_samples - 1) / dsp_frame_samples;
    Bytes frames(count * dsp_frame_bytes);
    DspFrameCoder coder(state);
    for (std::size_t i = 0; i < count; ++i) {
        coder.encode(frame_at<dsp_frame_samples>(samples, i * dsp_frame_samples),
                     std::span(frames).subspan(i * dsp_frame_bytes, dsp_frame_bytes));
    }
    return frames;
}

} // namespace troupe::audio
