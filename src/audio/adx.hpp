#pragma once

#include "troupe/audio/pcm.hpp"

namespace troupe::audio {

/// Whether the content is a CRI ADX stream. The name is no guide: many an `.adx` in a mod is a WAV.
[[nodiscard]] bool is_adx(const File& file);

/// Decodes standard, unencrypted ADX, sample for sample as FFmpeg does.
/// A stream that ends early gives the samples that it has.
[[nodiscard]] Pcm read_adx(const File& file);

} // namespace troupe::audio
