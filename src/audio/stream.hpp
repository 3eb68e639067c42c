#pragma once

#include "troupe/audio/pcm.hpp"

#include <algorithm>

namespace troupe::audio {

/// A sound that is read once, block by block, so that its length costs no memory.
class Stream {
public:
    Stream(std::uint32_t rate, std::uint32_t channels) : rate_(rate), channels_(channels) {}
    virtual ~Stream() = default;

    [[nodiscard]] std::uint32_t rate() const { return rate_; }
    [[nodiscard]] std::uint32_t channels() const { return channels_; }

    /// The next block, or an empty one at the end: whole frames of finite samples, nominally from −1 to 1.
    /// It is valid until the next call.
    [[nodiscard]] virtual std::span<const float> next() = 0;

private:
    std::uint32_t rate_;
    std::uint32_t channels_;
};

[[nodiscard]] inline std::int16_t to_16_bits(float sample) {
    const float scaled = std::clamp(sample * 32768, -32768.0F, 32767.0F);
    return static_cast<std::int16_t>(scaled + (scaled < 0 ? -0.5F : 0.5F));
}

/// Whether the file opens as a sound does, in a format that troupe reads or one that it can name.
[[nodiscard]] bool is_audio(const File& file);

[[nodiscard]] std::unique_ptr<Stream> open_audio(const File& file);

/// Borrows the sound.
[[nodiscard]] std::unique_ptr<Stream> stream_of(const Pcm& sound);

/// Averages the channels to reach 1, and repeats that to reach more.
/// Of two channels that would cancel each other out, the second is turned over.
[[nodiscard]] std::unique_ptr<Stream> with_channels(std::unique_ptr<Stream> sound, std::uint32_t channels);

/// Reads the stream to its end.
[[nodiscard]] std::uint64_t count_frames(Stream& sound);

} // namespace troupe::audio
