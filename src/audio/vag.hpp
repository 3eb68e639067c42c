#pragma once

#include "audio/adpcm.hpp"

/// The PlayStation 2's VAG ADPCM, which is always mono.
namespace troupe::audio {

inline constexpr std::size_t vag_frame_bytes = 16;
inline constexpr std::size_t vag_frame_samples = 28;

/// Decodes all whole frames, once through, whatever their loop flags say.
[[nodiscard]] Samples decode_vag(ByteView frames);

/// Whether the frames' flags make the sound repeat.
[[nodiscard]] bool vag_loops(ByteView frames);

/// Fills the last frame with silence, and flags the sound as a one-shot or as a loop over all of it.
[[nodiscard]] Bytes encode_vag(SampleView samples, bool loop);

} // namespace troupe::audio
