#include "lipsync/sound/analysis_rate.hpp"

#include "audio/resample.hpp"
#include "lipsync/sound/four_floats.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace troupe::lipsync {
namespace {

/// Keeps every third sample of a 48 kHz sound, after a short filter. Nobody listens to the result, so this will do
/// for the commonest rate, in a quarter of a resampler's time. It is flat to 6.5 kHz, and 45 dB down from 9.6 kHz.
class EveryThirdSample : public audio::Stream {
public:
    explicit EveryThirdSample(std::unique_ptr<Stream> source) : Stream(analysis_rate, 1), source_(std::move(source)) {
        for (std::size_t i = 0; i < taps; ++i) {
            const double x = std::numbers::pi * (static_cast<double>(i) - double{middle});
            const double sinc = i == middle ? 1.0 / 3 : std::sin(x / 3) / x;
            filter_[i] = static_cast<float>(sinc * (0.54 + 0.46 * std::cos(x / middle)));
        }
    }

    std::span<const float> next() override {
        block_.clear();
        while (block_.empty() && !ended_) {
            const std::span<const float> in = source_->next();
            ended_ = in.empty();
            if (pending_.empty()) {
                pending_.resize(middle, ended_ ? 0 : in.front());
            }
            pending_.insert(pending_.end(), in.begin(), in.end());
            pending_.resize(pending_.size() + (ended_ ? middle - 1 : 0), pending_.back());
            filter_pending();
        }
        return block_;
    }

private:
    static constexpr std::size_t taps = 48;
    static constexpr std::size_t middle = taps / 2;

    void filter_pending() {
        block_.resize(pending_.size() < taps ? 0 : (pending_.size() - taps) / 3 + 1);
        const std::array<float, taps> filter = filter_; // A copy can't be the output, so it may stay in registers.
        const float* in = pending_.data();
        for (float& sample : block_) {
            FourFloats sums = four_from(in) * four_from(filter.data());
#pragma GCC unroll 12
            for (std::size_t tap = 4; tap < taps; tap += 4) {
                sums += four_from(in + tap) * four_from(&filter[tap]);
            }
            sample = (sums[0] + sums[2]) + (sums[1] + sums[3]);
            in += 3;
        }
        pending_.erase(pending_.begin(), pending_.begin() + 3 * std::ssize(block_));
    }

    std::unique_ptr<Stream> source_;
    std::array<float, taps> filter_{};
    std::vector<float> pending_;
    std::vector<float> block_;
    bool ended_ = false;
};

} // namespace

std::unique_ptr<audio::Stream> at_analysis_rate(std::unique_ptr<audio::Stream> sound) {
    if (sound->rate() == 3 * analysis_rate) {
        return std::make_unique<EveryThirdSample>(std::move(sound));
    }
    return audio::with_rate(std::move(sound), analysis_rate, audio::Quality::analysis);
}

} // namespace troupe::lipsync
