#include "dubbing/fitting/wave.hpp"

#include "audio/resample.hpp"
#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::dubbing {
namespace {

class WaveStream : public audio::Stream {
public:
    explicit WaveStream(const Wave& wave) : Stream(wave.rate, wave.channels, wave.frames()), rest_(wave.samples) {}

    std::span<const float> next() override {
        constexpr std::size_t block_frames = 8192;
        const std::span<const float> block = rest_.first(std::min(rest_.size(), block_frames * channels()));
        rest_ = rest_.subspan(block.size());
        return block;
    }

private:
    std::span<const float> rest_;
};

/// A vector that has to grow is copied to new pages each time, which takes longer than reading the sound.
void make_room(std::vector<float>& samples, const audio::Stream& sound) {
    samples.reserve(static_cast<std::size_t>(
        std::min<std::uint64_t>(sound.likely_frames() * sound.channels(), limits::pcm_samples)));
}

void append_block(std::vector<float>& samples, std::span<const float> block) {
    check_limit(samples.size() + block.size(), limits::pcm_samples, "samples in one sound");
    samples.insert(samples.end(), block.begin(), block.end());
}

} // namespace

std::size_t Wave::frames_in(double time) const {
    return static_cast<std::size_t>(std::clamp(time * rate, 0.0, static_cast<double>(frames())));
}

void Wave::scale(float gain) {
    for (float& sample : samples) {
        sample *= gain;
    }
}

void Wave::crop(std::size_t first, std::size_t end) {
    constexpr double fade_seconds = 0.005;
    const std::size_t fade = std::min(frames_in(fade_seconds), end - first);
    for (std::size_t i = 0; i < fade * channels; ++i) {
        const std::size_t step = i / channels;
        const float gain = static_cast<float>(step) / static_cast<float>(fade);
        samples[first * channels + i] *= first > 0 ? gain : 1;
        samples[end * channels - 1 - i] *= end < frames() ? gain : 1;
    }
    samples.resize(end * channels);
    samples.erase(samples.begin(), samples.begin() + static_cast<std::ptrdiff_t>(first * channels));
}

Wave Wave::converted(std::uint32_t new_rate, std::uint32_t new_channels) const {
    check_limit(new_rate, limits::highest_sample_rate, "Hz");
    check_limit(new_channels, limits::audio_channels, "channels");
    const auto sound =
        audio::with_rate(audio::with_channels(stream(), new_channels), new_rate, audio::Quality::listening);
    Wave result{new_rate, new_channels};
    make_room(result.samples, *sound);
    for (std::span<const float> block = sound->next(); !block.empty(); block = sound->next()) {
        append_block(result.samples, block);
    }
    return result;
}

Wave Wave::channel(std::size_t index) const {
    Wave result{rate, 1, std::vector<float>(frames())};
    for (std::size_t i = 0; i < result.samples.size(); ++i) {
        result.samples[i] = samples[i * channels + index % channels];
    }
    return result;
}

audio::Pcm Wave::to_pcm() const {
    audio::Pcm pcm{rate, channels};
    audio::append_as_16_bits(pcm.samples, samples);
    return pcm;
}

std::unique_ptr<audio::Stream> Wave::stream() const {
    return std::make_unique<WaveStream>(*this);
}

WaveReader::WaveReader(const File& recording, std::uint32_t most_channels) : stream_(audio::open_audio(recording)) {
    // No game stores more than this, and a higher rate would only cost memory.
    constexpr std::uint32_t highest_rate = 96'000;
    const std::uint32_t channels = std::clamp(most_channels, 1U, stream_->channels());
    const std::uint32_t rate = std::min(stream_->rate(), highest_rate);
    stream_ = audio::with_rate(audio::with_channels(std::move(stream_), channels), rate, audio::Quality::listening);
}

Wave WaveReader::read(const std::optional<Label>& label) {
    Wave wave{stream_->rate(), stream_->channels()};
    const auto sample_at = [&](double time) {
        return static_cast<std::uint64_t>(std::llround(std::min<double>(time, 2 * limits::audio_seconds) * wave.rate)) *
               wave.channels;
    };
    const Label part = label.value_or(Label());
    const std::uint64_t start = sample_at(part.start);
    const std::uint64_t end = sample_at(part.end);
    if (!label) {
        make_room(held_, *stream_);
    }
    for (bool has_more = true; has_more;) {
        const std::uint64_t passed = std::min<std::uint64_t>(start - std::min(start, held_from_), held_.size());
        held_.erase(held_.begin(), held_.begin() + static_cast<std::ptrdiff_t>(passed));
        held_from_ += passed;
        const std::span<const float> block = held_from_ + held_.size() < end ? stream_->next() : std::span<float>();
        append_block(held_, block);
        has_more = !block.empty();
    }
    if (!label) {
        wave.samples = std::move(held_);
        return wave;
    }
    // People drag a label a little past the end. One that is far off was made for another recording.
    constexpr double most_overhang = 1;
    const double length = static_cast<double>(held_from_ + held_.size()) / wave.channels / wave.rate;
    if (part.start >= length || (std::isfinite(part.end) && part.end > length + most_overhang)) {
        fail("the label reaches past the recording's end at {:.1f} s; export the labels and the sound again", length);
    }
    const auto count = static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(held_.size(), end - start));
    wave.samples.assign(held_.begin(), held_.begin() + count);
    return wave;
}

} // namespace troupe::dubbing
