#include "audio/dsp_adpcm.hpp"

#include "audio/vector/kernels.hpp"
#include "core/bytes/bits.hpp"
#include "core/fail.hpp"

#include <cmath>
#include <utility>

namespace troupe::audio {
namespace {

constexpr int dsp_weight_bits = 11;
constexpr int dsp_unit = 1 << dsp_weight_bits;

using DspPredictors = decltype(DspState::predictors);
using DspPredictor = DspPredictors::value_type;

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
};

/// For the frame that starts two samples after `x`. The sums overlap, so three of them give all five.
Covariance covariance_of(const std::int16_t* x) {
    constexpr std::size_t end = dsp_frame_samples;
    const auto product = [x](std::size_t i, std::size_t j) { return std::int64_t{x[i] * x[j]}; };
    Covariance sum;
    for (std::size_t i = 0; i < end; ++i) {
        sum.r22 += product(i, i);
        sum.r12 += product(i, i + 1);
        sum.r02 += product(i, i + 2);
    }
    sum.r11 = sum.r22 - product(0, 0) + product(end, end);
    sum.r01 = sum.r12 - product(0, 1) + product(end, end + 1);
    return sum;
}

/// One for each frame or, in a long sound, for an even spread of them.
std::vector<Covariance> frame_covariances(SampleView samples) {
    constexpr std::size_t most_frames = 8192;
    const std::size_t spacing = 1 + samples.size() / dsp_frame_samples / most_frames;
    std::vector<Covariance> frames;
    frames.reserve(samples.size() / dsp_frame_samples / spacing + lanes + 1);
    std::size_t next = 0;
    for_each_frame<dsp_frame_samples>(samples, [&](std::size_t first, const std::int16_t* frame) {
        if (first == next) {
            frames.push_back(covariance_of(frame));
            next += spacing * dsp_frame_samples;
        }
    });
    frames.resize(round_up(frames.size(), lanes));
    return frames;
}

std::vector<FrameTerms> terms_of(std::span<const Covariance> frames) {
    std::vector<FrameTerms> terms(frames.size() / lanes);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const std::array sums{frames[i].r01, frames[i].r02, frames[i].r11, frames[i].r12, frames[i].r22};
        for (std::size_t term = 0; term < energy_terms; ++term) {
            terms[i / lanes][term][i % lanes] = static_cast<float>(sums[term]);
        }
    }
    return terms;
}

/// With a frame's terms they give the energy that the predictor leaves, less a part that is the same for all.
PredictorFactors factors_of(const DspPredictor& predictor) {
    const float a = predictor[0];
    const float b = predictor[1];
    return {-2 * dsp_unit * a, -2 * dsp_unit * b, a * a, 2 * a * b, b * b};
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
    const std::vector<FrameTerms> terms = terms_of(frames);
    const auto choose = kernels().choose_predictors;
    for (int round = 0; round < rounds; ++round) {
        std::array<PredictorFactors, dsp_predictor_count> factors{};
        std::transform(predictors.begin(), predictors.end(), factors.begin(), factors_of);
        std::array<Covariance, dsp_predictor_count> clusters{};
        for (std::size_t group = 0; group < terms.size(); ++group) {
            Lanes<std::int32_t> choices{};
            choose(terms[group], factors, choices);
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                clusters[choices[lane]].add(frames[group * lanes + lane]);
            }
        }
        for (std::size_t p = 0; p < dsp_predictor_count; ++p) {
            if (clusters[p].r11 > 0) {
                predictors[p] = best_predictor(clusters[p]);
            }
        }
    }
    return predictors;
}

/// Each predictor is tried with two steps. The smaller one may clip a peak, but is often closer on the whole.
constexpr std::array dsp_step_scales{0.16F, 0.32F};

Trials dsp_trials(const DspPredictors& predictors) {
    Trials trials;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        trials.set(lane, predictors[lane / dsp_step_scales.size()], dsp_step_scales[lane % dsp_step_scales.size()]);
    }
    return trials;
}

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
    const Trials trials = dsp_trials(state.predictors);
    const auto code = kernels().code_dsp_frame;
    History history{state.y1, state.y2};
    std::uint8_t* out = frames.data();
    for_each_frame<dsp_frame_samples>(samples, [&](std::size_t, const std::int16_t* frame) {
        const CodedFrame coded = code(frame, trials, history);
        *out++ = coded.trial / dsp_step_scales.size() << 4U | coded.exponent;
        for (std::size_t i = 0; i < dsp_frame_samples; i += 2) {
            *out++ = coded.nibbles[i] << 4U | coded.nibbles[i + 1];
        }
    });
    return frames;
}

} // namespace troupe::audio
