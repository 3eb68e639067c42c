#pragma once

#include "audio/adpcm.hpp"

/// The Xbox's IMA ADPCM, for one channel. Every block decodes on its own.
namespace troupe::audio {

inline constexpr std::size_t xbox_block_bytes = 36;
inline constexpr std::size_t xbox_block_samples = 64;

/// Decodes all whole blocks.
[[nodiscard]] Samples decode_xbox_adpcm(ByteView blocks);

/// Fills the last block with silence.
[[nodiscard]] Bytes encode_xbox_adpcm(SampleView samples);

} // namespace troupe::audio
