#pragma once

#include "troupe/core/file.hpp"

namespace troupe::audio {

/// A whole sound: 16-bit samples, with the channels interleaved.
struct Pcm {
    std::uint32_t rate = 0;
    std::uint32_t channels = 1;
    std::vector<std::int16_t> samples;

    [[nodiscard]] std::size_t frames() const { return samples.size() / channels; }
    [[nodiscard]] double seconds() const { return static_cast<double>(frames()) / rate; }

    bool operator==(const Pcm&) const = default;
};

/// Decodes WAV, FLAC, Ogg, Opus, MP3 or ADX, detected by content. A `rate` or `channels` other than 0
/// converts to it. 16-bit audio that needs no conversion comes back sample for sample.
[[nodiscard]] Pcm read_audio(const File& file, std::uint32_t rate = 0, std::uint32_t channels = 0);

[[nodiscard]] Bytes write_wav(const Pcm& pcm);

} // namespace troupe::audio
