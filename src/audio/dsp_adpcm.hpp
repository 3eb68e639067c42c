#pragma once

#include "audio/adpcm.hpp"

/// The GameCube's DSP-ADPCM, for one channel.
namespace troupe::audio {

inline constexpr std::size_t dsp_frame_bytes = 8;
inline constexpr std::size_t dsp_frame_samples = 14;
inline constexpr std::size_t dsp_predictor_count = 8;

/// What a decoder needs besides the frames.
struct DspState {
    /// Weights for the last sample and the one before it, in 2048ths. Each frame picks one pair.
    std::array<std::array<std::int16_t, 2>, dsp_predictor_count> predictors{};
    std::int16_t y1 = 0; ///< The two samples before the first.
    std::int16_t y2 = 0;
};

struct DspSound {
    DspState state;
    Bytes frames;
};

/// The nibbles that `samples` take, counting the two of each frame's header.
[[nodiscard]] constexpr std::uint64_t dsp_nibbles(std::uint64_t samples) {
    const std::uint64_t rest = samples % dsp_frame_samples;
    return samples / dsp_frame_samples * 2 * dsp_frame_bytes + (rest > 0 ? rest + 2 : 0);
}

/// Throws an Error if `frames` is too short for `count` samples.
[[nodiscard]] Samples decode_dsp(ByteView frames, std::size_t count, const DspState& state);

/// Fits predictors to the sound, and codes it in whole frames. The result is the same on every machine.
[[nodiscard]] DspSound encode_dsp(SampleView samples);

/// The frames for a decoder whose state is given.
[[nodiscard]] Bytes encode_dsp_frames(SampleView samples, const DspState& state);

} // namespace troupe::audio
