#pragma once

#include "audio/stream.hpp"
#include "dubbing/takes/labels.hpp"

namespace troupe::dubbing {

/// A take while it is being fitted. Its samples stay floats, so that a quiet one loses nothing.
struct Wave {
    std::uint32_t rate = 0;
    std::uint32_t channels = 1;
    std::vector<float> samples;

    [[nodiscard]] std::size_t frames() const { return samples.size() / channels; }
    [[nodiscard]] double seconds() const { return static_cast<double>(frames()) / rate; }
    [[nodiscard]] std::size_t frames_in(double time) const;

    void scale(float gain);

    /// Keeps this range, and fades for a moment wherever that cuts something off.
    void crop(std::size_t first, std::size_t end);

    [[nodiscard]] Wave converted(std::uint32_t new_rate, std::uint32_t new_channels) const;
    [[nodiscard]] Wave channel(std::size_t index) const;
    [[nodiscard]] audio::Pcm to_pcm() const;

    /// Borrows the wave.
    [[nodiscard]] std::unique_ptr<audio::Stream> stream() const;
};

/// Reads the parts of one recording in a single pass, so that an hour of it is never held whole.
class WaveReader {
public:
    /// More than `most_channels` are mixed into that many.
    WaveReader(const File& recording, std::uint32_t most_channels);

    /// The parts must be asked for in the order of their starts. Without a label, it is the whole recording.
    [[nodiscard]] Wave read(const std::optional<Label>& label);

private:
    std::unique_ptr<audio::Stream> stream_;
    std::vector<float> held_;
    std::uint64_t held_from_ = 0; ///< In samples.
};

} // namespace troupe::dubbing
