#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

/// The inner loops of reading, resampling and encoding, compiled once for each instruction set.
///
/// Every set gives the same bits. A kernel works on `lanes` values side by side, however many of them a register holds,
/// so the order of its sums is fixed. No multiply and add are fused.
namespace troupe::audio {

inline constexpr std::size_t lanes = 16;

template <class T> struct alignas(lanes * sizeof(T)) Lanes : std::array<T, lanes> {};

/// The last two samples that a decoder made.
struct History {
    std::int32_t y1 = 0;
    std::int32_t y2 = 0;
};

/// Ways to code a frame of DSP-ADPCM or VAG, which are all tried.
struct Trials {
    Lanes<std::uint32_t> weight1{}; ///< For `y1`, in the low 16 bits. The others are 0.
    Lanes<std::uint32_t> weight2{};
    /// The step is this times the largest miss of the prediction, rounded down to a power of two.
    Lanes<float> step_scale{};

    void set(std::size_t lane, std::array<std::int16_t, 2> weights, float scale) {
        weight1[lane] = static_cast<std::uint16_t>(weights[0]);
        weight2[lane] = static_cast<std::uint16_t>(weights[1]);
        step_scale[lane] = scale;
    }
};

/// The trial with the least error.
template <std::size_t Count> struct CodedFrame {
    std::size_t trial = 0;
    int exponent = 0; ///< Of its step, from 0 to 12.
    std::array<std::uint8_t, Count> nibbles{};
};

/// The terms of the energy that a predictor leaves in a frame, and the factors that a predictor gives them.
inline constexpr std::size_t energy_terms = 5;
using FrameTerms = std::array<Lanes<float>, energy_terms>;
using PredictorFactors = std::array<float, energy_terms>;

/// Blocks of IMA ADPCM side by side.
struct ImaBlocks {
    static constexpr std::size_t length = 64;
    static constexpr std::size_t tries = 3;

    std::array<Lanes<std::int32_t>, length> samples{};
    std::array<Lanes<std::int32_t>, tries> first_index{};

    std::array<std::array<Lanes<std::int32_t>, length / 8>, tries> words{}; ///< Eight nibbles each, the first lowest.
    std::array<Lanes<float>, tries> error{};
};

/// One filter for each lane, applied at several places of a sound.
struct FilterRun {
    static constexpr std::size_t places = 8;

    std::span<const Lanes<float>> taps;
    const float* in = nullptr;
    std::size_t in_stride = 0;
    float* out = nullptr; ///< Gets `lanes` samples at each place, in their order.
    std::size_t out_stride = 0;
};

struct Kernels {
    std::string_view name;

    /// Little-endian integers of 2 or 3 bytes.
    void (*from_16_bits)(const std::uint8_t* bytes, std::span<float> out);
    void (*from_24_bits)(const std::uint8_t* bytes, std::span<float> out);
    void (*to_16_bits)(std::span<const float> samples, std::int16_t* out);
    /// The mean of each left sample and `sign` times the right one.
    void (*mix_pairs)(const float* pairs, float sign, std::span<float> out);

    void (*filter)(const FilterRun& run);
    /// One output of a filter that lies `share` of the way from `taps` to the same number of taps after them.
    float (*filter_between)(std::span<const Lanes<float>> taps, float share, const float* in);

    /// For each frame, the predictor that leaves the least energy.
    void (*choose_predictors)(const FrameTerms& frames, std::span<const PredictorFactors> predictors,
                              Lanes<std::int32_t>& choices);

    /// `samples` start with the two before the frame. The history moves on to the frame's end.
    CodedFrame<14> (*code_dsp_frame)(const std::int16_t* samples, const Trials& trials, History& history);
    CodedFrame<28> (*code_vag_frame)(const std::int16_t* samples, const Trials& trials, History& history);
    void (*code_ima_blocks)(ImaBlocks& blocks);
};

/// Those that this processor can run, with the quickest first.
[[nodiscard]] std::span<const Kernels* const> usable_kernels();

/// The quickest, unless `use_kernels` or the environment variable TROUPE_VECTORS names others.
[[nodiscard]] const Kernels& kernels();

void use_kernels(std::string_view name);

} // namespace troupe::audio
