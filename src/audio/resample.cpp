#include "audio/resample.hpp"

#include "core/fail.hpp"

#include <soxr.h>

#include <mutex>

namespace troupe::audio {
namespace {

class ResampledStream : public Stream {
public:
    ResampledStream(std::unique_ptr<Stream> source, std::uint32_t rate, Quality quality)
        : Stream(rate, source->channels()), source_(std::move(source)), block_(block_frames * channels()) {
        // libsoxr sets up its shared tables on first use, without a lock of its own.
        static std::mutex creating;
        const std::lock_guard lock(creating);
        const soxr_quality_spec_t recipe = soxr_quality_spec(quality == Quality::listening ? SOXR_HQ : SOXR_MQ, 0);
        soxr_error_t error = nullptr;
        resampler_.reset(soxr_create(source_->rate(), rate, channels(), &error, nullptr, &recipe, nullptr));
        check(error);
    }

    std::span<const float> next() override {
        while (true) {
            if (pending_.empty() && !source_ended_) {
                pending_ = source_->next();
                source_ended_ = pending_.empty();
            }
            std::size_t used = 0;
            std::size_t made = 0;
            check(soxr_process(resampler_.get(), source_ended_ ? nullptr : pending_.data(),
                               pending_.size() / channels(), &used, block_.data(), block_frames, &made));
            pending_ = pending_.subspan(used * channels());
            if (made > 0 || source_ended_) {
                return {block_.data(), made * channels()};
            }
        }
    }

private:
    static constexpr std::size_t block_frames = 4096;

    void check(soxr_error_t error) const {
        if (error != nullptr) {
            fail("can't be resampled from {} to {} Hz: {}", source_->rate(), rate(), error);
        }
    }

    std::unique_ptr<Stream> source_;
    std::unique_ptr<soxr, void (*)(soxr_t)> resampler_{nullptr, soxr_delete};
    std::span<const float> pending_;
    bool source_ended_ = false;
    std::vector<float> block_;
};

} // namespace

std::unique_ptr<Stream> with_rate(std::unique_ptr<Stream> sound, std::uint32_t rate, Quality quality) {
    return sound->rate() == rate ? std::move(sound)
                                 : std::make_unique<ResampledStream>(std::move(sound), rate, quality);
}

} // namespace troupe::audio
