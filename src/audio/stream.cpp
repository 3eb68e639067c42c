#include "audio/stream.hpp"

#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <numeric>

namespace troupe::audio {
namespace {

class PcmStream : public Stream {
public:
    explicit PcmStream(const Pcm& sound)
        : Stream(sound.rate, sound.channels), rest_(sound.samples.data(), sound.frames() * sound.channels) {}

    std::span<const float> next() override {
        constexpr std::size_t block_frames = 8192;
        block_.resize(std::min(rest_.size(), block_frames * channels()));
        std::transform(rest_.data(), rest_.data() + block_.size(), block_.begin(),
                       [](std::int16_t sample) { return static_cast<float>(sample) / 32768; });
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
        : Stream(source->rate(), channels), source_(std::move(source)) {}

    std::span<const float> next() override {
        const std::span<const float> in = source_->next();
        const std::size_t width = source_->channels();
        const float share = 1 / static_cast<float>(width);
        block_.resize(in.size() / width * channels());
        float* out = block_.data();
        for (const float* frame = in.data(); frame != in.data() + in.size(); frame += width) {
            out = std::fill_n(out, channels(), std::accumulate(frame + 1, frame + width, *frame) * share);
        }
        return block_;
    }

private:
    std::unique_ptr<Stream> source_;
    std::vector<float> block_;
};

} // namespace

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
