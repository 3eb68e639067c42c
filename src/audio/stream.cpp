#include "audio/stream.hpp"

#include "audio/vector/kernels.hpp"
#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <numeric>

namespace troupe::audio {
namespace {

class PcmStream : public Stream {
public:
    explicit PcmStream(const Pcm& sound)
        : Stream(sound.rate, sound.channels, sound.frames()),
          rest_(sound.samples.data(), sound.frames() * sound.channels) {}

    std::span<const float> next() override {
        constexpr std::size_t block_frames = 8192;
        block_.resize(std::min(rest_.size(), block_frames * channels()));
        kernels().from_16_bits(reinterpret_cast<const std::uint8_t*>(rest_.data()), block_);
        rest_ = rest_.subspan(block_.size());
        return block_;
    }

private:
    std::span<const std::int16_t> rest_;
    std::vector<float> block_;
};

class MixedStream : public Stream {
public:
    MixedStream(std::unique_ptr<Stream> source, std::uint32_t channels)
        : Stream(source->rate(), channels, source->likely_frames()), source_(std::move(source)) {}

    std::span<const float> next() override {
        const std::span<const float> in = source_->next();
        const std::size_t width = source_->channels();
        const float share = 1 / static_cast<float>(width);
        block_.resize(in.size() / width * channels());
        const bool subtracts = width == 2 && is_opposed(in);
        if (width == 2 && channels() == 1) {
            kernels().mix_pairs(in.data(), subtracts ? -1 : 1, block_);
            return block_;
        }
        float* out = block_.data();
        for (const float* frame = in.data(); frame != in.data() + in.size(); frame += width) {
            const float sum = subtracts ? frame[0] - frame[1] : std::accumulate(frame + 1, frame + width, *frame);
            out = std::fill_n(out, channels(), sum * share);
        }
        return block_;
    }

private:
    /// Whether the two channels so far all but cancel out, as when a balanced microphone is plugged into a stereo
    /// socket. It compares steps between samples, which an offset from zero doesn't sway.
    bool is_opposed(std::span<const float> stereo) {
        constexpr std::size_t stride = 14; // A sampling of the frames is enough.
        constexpr double cancelled = 0.05;
        for (std::size_t i = 0; i + 3 < stereo.size(); i += stride) {
            const double left = stereo[i + 2] - stereo[i];
            const double right = stereo[i + 3] - stereo[i + 1];
            sum_power_ += (left + right) * (left + right);
            difference_power_ += (left - right) * (left - right);
        }
        return sum_power_ < cancelled * difference_power_;
    }

    double sum_power_ = 0;
    double difference_power_ = 0;
    std::unique_ptr<Stream> source_;
    std::vector<float> block_;
};

} // namespace

void append_as_16_bits(std::vector<std::int16_t>& to, std::span<const float> samples) {
    to.resize(to.size() + samples.size());
    kernels().to_16_bits(samples, std::span(to).last(samples.size()).data());
}

std::unique_ptr<Stream> stream_of(const Pcm& sound) {
    if (sound.channels == 0 || sound.rate < limits::lowest_sample_rate || sound.rate > limits::highest_sample_rate) {
        fail("a sound of {} channels at {} Hz can't be played", sound.channels, sound.rate);
    }
    return std::make_unique<PcmStream>(sound);
}

std::unique_ptr<Stream> with_channels(std::unique_ptr<Stream> sound, std::uint32_t channels) {
    return sound->channels() == channels ? std::move(sound) : std::make_unique<MixedStream>(std::move(sound), channels);
}

std::uint64_t count_frames(Stream& sound) {
    std::uint64_t samples = 0;
    while (const std::size_t count = sound.next().size()) {
        samples += count;
    }
    return samples / sound.channels();
}

} // namespace troupe::audio
