#include "audio/resample.hpp"

#include "support/support.hpp"

#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>

namespace troupe::audio {
namespace {

/// Each channel has the tone a quarter of a turn later than the last. It comes in blocks of an awkward size.
class ToneStream : public Stream {
public:
    ToneStream(std::uint32_t rate, std::uint32_t channels, double hertz, std::size_t frames)
        : Stream(rate, channels), hertz_(hertz), frames_(frames) {}

    static double at(double hertz, double seconds, std::size_t channel) {
        return std::sin(2 * std::numbers::pi * (hertz * seconds + static_cast<double>(channel) / 4));
    }

    std::span<const float> next() override {
        block_.clear();
        for (const std::size_t end = std::min(frame_ + 1001, frames_); frame_ < end; ++frame_) {
            for (std::size_t channel = 0; channel < channels(); ++channel) {
                block_.push_back(static_cast<float>(at(hertz_, static_cast<double>(frame_) / rate(), channel)));
            }
        }
        return block_;
    }

private:
    double hertz_;
    std::size_t frames_;
    std::size_t frame_ = 0;
    std::vector<float> block_;
};

struct Conversion {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t channels = 1;
    Quality quality = Quality::listening;

    [[nodiscard]] std::vector<float> of_tone(double hertz, std::size_t frames) const {
        const auto sound = with_rate(std::make_unique<ToneStream>(from, channels, hertz, frames), to, quality);
        std::vector<float> all;
        for (std::span<const float> block = sound->next(); !block.empty(); block = sound->next()) {
            all.insert(all.end(), block.begin(), block.end());
        }
        return all;
    }

    /// In dB, how far the result strays from the same tone at `level`, away from its ends.
    [[nodiscard]] double worst_miss(double hertz, double level) const {
        const std::size_t frames = 9000 + 500 * (1 + from / to);
        const std::vector<float> made = of_tone(hertz, frames);
        const std::size_t edge = 80 * (1 + to / from) * channels;
        EXPECT_GT(made.size(), 3 * edge);
        double worst = 0;
        for (std::size_t i = edge; i + edge < made.size(); ++i) {
            const std::size_t frame = i / channels;
            const double wanted = level * ToneStream::at(hertz, static_cast<double>(frame) / to, i % channels);
            worst = std::max(worst, std::abs(made[i] - wanted));
        }
        return 20 * std::log10(worst);
    }
};

TEST(Resampling, KeepsTheBandAndNothingElse) {
    for (const Conversion& rates : std::vector<Conversion>{{48000, 22050},
                                                           {44100, 22050, 2},
                                                           {48000, 32000},
                                                           {96000, 11025},
                                                           {16000, 22050, 3},
                                                           {8000, 48000},
                                                           {44100, 22051},
                                                           {22051, 32000, 2},
                                                           {48001, 1000}}) {
        const double band = std::min(rates.from, rates.to) / 2.0;
        EXPECT_LT(rates.worst_miss(0.1 * band, 1), -90) << rates.from << " to " << rates.to;
        EXPECT_LT(rates.worst_miss(0.9 * band, 1), -90) << rates.from << " to " << rates.to;
        if (rates.to < rates.from) {
            EXPECT_LT(rates.worst_miss(1.005 * band, 0), -96) << rates.from << " to " << rates.to;
        }
    }
}

TEST(Resampling, ForAnalysisKeepsMostOfTheBand) {
    const Conversion rates{44100, 16000, 1, Quality::analysis};
    EXPECT_LT(rates.worst_miss(6400, 1), -60);
    EXPECT_LT(rates.worst_miss(8800, 0), -60);
}

RC_GTEST_PROP(Resampling, GivesTheNearestLength, ()) {
    const Conversion rates = *rc::gen::element(Conversion{48000, 22050}, Conversion{8000, 44100, 2},
                                               Conversion{32000, 16000}, Conversion{8000, 7919});
    const auto frames = *rc::gen::inRange<std::size_t>(0, 400);
    const auto wanted = static_cast<std::size_t>(std::lround(static_cast<double>(frames) * rates.to / rates.from));
    RC_ASSERT(rates.of_tone(100, frames).size() == wanted * rates.channels);
}

TEST(Resampling, RefusesARateThatNoSoundHas) {
    EXPECT_TRUE(test::fails_with("the lowest rate is 1000", [] {
        static_cast<void>(Conversion{8000, 999}.of_tone(1, 1));
    }));
}

} // namespace
} // namespace troupe::audio
