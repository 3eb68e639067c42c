#include "audio/resample.hpp"

#include "audio/sinc_filter.hpp"
#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::audio {
namespace {

class ResampledStream : public Stream {
public:
    ResampledStream(std::unique_ptr<Stream> source, std::uint32_t rate, Quality quality)
        : Stream(rate, source->channels(), source->likely_frames() * rate / source->rate() + 1),
          source_(std::move(source)), filter_(sinc_filter(source_->rate(), rate, quality)),
          pending_(channels(), std::vector<float>(filter_->lead())) {}

    std::span<const float> next() override {
        // A block is about this many samples at the higher of the two rates.
        constexpr std::uint64_t block_samples = 8192;
        std::size_t count =
            filter_->whole_batches(block_samples * rate() / std::max(rate(), source_->rate()) / channels());
        while (!ended_ && pending_.front().size() < filter_->inputs_for(count)) {
            read_source();
        }
        if (ended_) {
            const std::uint64_t total = (2 * read_ * rate() + source_->rate()) / (2 * std::uint64_t{source_->rate()});
            count = static_cast<std::size_t>(std::min<std::uint64_t>(count, total - made_));
        }
        return count == 0 ? std::span<float>() : make(count);
    }

private:
    void read_source() {
        const std::span<const float> in = source_->next();
        const std::size_t width = channels();
        const std::size_t frames = in.size() / width;
        ended_ = in.empty();
        read_ += frames;
        if (width == 1) {
            pending_.front().insert(pending_.front().end(), in.begin(), in.end());
            return;
        }
        for (std::size_t channel = 0; channel < width; ++channel) {
            pending_[channel].resize(pending_[channel].size() + frames);
            const std::span<float> added = std::span(pending_[channel]).last(frames);
            for (std::size_t i = 0; i < frames; ++i) {
                added[i] = in[i * width + channel];
            }
        }
    }

    std::span<const float> make(std::size_t count) {
        const std::size_t width = channels();
        const std::size_t padded = filter_->whole_batches(count);
        const auto used = static_cast<std::ptrdiff_t>(filter_->input_at(made_ + count) - filter_->input_at(made_));
        interleaved_.resize(width == 1 ? 0 : count * width);
        for (std::size_t channel = 0; channel < width; ++channel) {
            std::vector<float>& in = pending_[channel];
            in.resize(std::max(in.size(), filter_->inputs_for(padded))); // Silence follows the end.
            filter_->apply(in.data(), made_, padded, out_);
            in.erase(in.begin(), in.begin() + used);
            for (std::size_t i = 0; i < count && width > 1; ++i) {
                interleaved_[i * width + channel] = out_[i];
            }
        }
        made_ += count;
        return width == 1 ? std::span(out_).first(count) : interleaved_;
    }

    std::unique_ptr<Stream> source_;
    std::shared_ptr<const SincFilter> filter_;
    std::vector<std::vector<float>> pending_; ///< For each channel, from the first input of the next output on.
    std::vector<float> out_;
    std::vector<float> interleaved_;
    std::uint64_t read_ = 0;
    std::uint64_t made_ = 0;
    bool ended_ = false;
};

} // namespace

std::unique_ptr<Stream> with_rate(std::unique_ptr<Stream> sound, std::uint32_t rate, Quality quality) {
    if (sound->rate() == rate) {
        return sound;
    }
    if (rate < limits::lowest_sample_rate) {
        fail("can't be resampled to {} Hz; the lowest rate is {}", rate, limits::lowest_sample_rate);
    }
    return std::make_unique<ResampledStream>(std::move(sound), rate, quality);
}

} // namespace troupe::audio
