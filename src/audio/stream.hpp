#pragma once

#include "troupe/audio/pcm.hpp"

#include <algorithm>

namespace troupe::audio {

/// A sound that is read once, block by block, so that its length costs no memory.
class Stream {
public:
    Stream(std::uint32_t rate, std::uint32_t channels, std::uint64_t likely_frames = 0)
        : rate_(rate), channels_(channels), likely_frames_(likely_frames) {}
    virtual ~Stream() = default;

    [[nodiscard]] std::uint32_t rate() const { return rate_; }
    [[nodiscard]] std::uint32_t channels() const { return channels_; }

    /// How much room to make for the whole sound, or 0 if nobody can tell. It is never what a header merely claims.
    [[nodiscard]] std::uint64_t likely_frames() const { return likely_frames_; }

    /// The next block, or an empty one at the end: whole frames of finite samples, nominally from −1 to 1.
    /// It is valid until the next call.
    [[nodiscard]] virtual std::span<const float> next() = 0;

private:
    std::uint32_t rate_;
    std::uint32_t channels_;
    std::uint64_t likely_frames_;
};

/// Rounds the samples, and clips those past full scale.
void append_as_16_bits(std::vector<std::int16_t>& to, std::span<const float> samples);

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
