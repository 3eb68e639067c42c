#include "lipsync/sound/levels.hpp"

#include "troupe/lipsync/lipsync.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace troupe::lipsync {
namespace {

void add_frame(Levels& levels, std::span<const float> samples, std::uint32_t rate) {
    // Separate running totals, which the compiler keeps in vector registers. Their number, not the
    // processor, fixes the order of the sums.
    constexpr std::size_t lanes = 8;
    std::array<float, lanes> least{};
    std::array<float, lanes> most{};
    std::array<float, lanes> sum{};
    std::array<float, lanes> squares{};
    std::array<float, lanes> steps{};
    const float origin = samples.front();
    const auto add = [&](std::size_t lane, std::size_t index) {
        const float value = samples[index] - origin;
        const float step = samples[index] - samples[index - 1];
        least[lane] = value < least[lane] ? value : least[lane];
        most[lane] = value > most[lane] ? value : most[lane];
        sum[lane] += value;
        squares[lane] += value * value;
        steps[lane] += step * step;
    };
    std::size_t at = 1; // The first sample is the origin, and adds nothing.
    for (; at + lanes <= samples.size(); at += lanes) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            add(lane, at + lane);
        }
    }
    for (; at < samples.size(); ++at) {
        add(0, at);
    }

    const auto count = static_cast<float>(samples.size());
    const float mean = std::accumulate(sum.begin(), sum.end(), 0.0F) / count;
    levels.swing.push_back(*std::max_element(most.begin(), most.end()) - *std::min_element(least.begin(), least.end()));
    levels.power.push_back(std::max(0.0F, std::accumulate(squares.begin(), squares.end(), 0.0F) / count - mean * mean));

    // A sine of frequency f has steps of 2 sin(πf / rate) times its own size.
    const float step_power = std::accumulate(steps.begin(), steps.end(), 0.0F) / count;
    const float half_step = step_power < 4 * levels.power.back() ? std::sqrt(step_power / levels.power.back()) / 2 : 1;
    levels.pitch.push_back(std::asin(std::min(half_step, 1.0F)) * static_cast<float>(rate) / std::numbers::pi_v<float>);
}

class MeteredStream : public audio::Stream {
public:
    MeteredStream(std::unique_ptr<Stream> source, Levels& levels)
        : Stream(source->rate(), 1), source_(std::move(source)), levels_(levels) {}

    std::span<const float> next() override {
        const std::span<const float> block = source_->next();
        samples_ += block.size();
        levels_.hundredths = 100 * samples_ / rate();
        pending_.insert(pending_.end(), block.begin(), block.end());
        std::span<const float> rest = pending_;
        while (rest.size() >= next_length(Rounding::up)) {
            const std::size_t length = next_length(Rounding::down);
            add_frame(levels_, rest.first(length), rate());
            rest = rest.subspan(length);
        }
        pending_.erase(pending_.begin(), pending_.end() - std::ssize(rest));
        return block;
    }

private:
    enum class Rounding { down, up };

    /// A frame may end within a sample. That sample belongs to the next frame, but this one counts only if the sound
    /// has it, since the games' curves have floor(60 × samples / rate) frames.
    [[nodiscard]] std::size_t next_length(Rounding rounding) const {
        const std::uint64_t frame = levels_.swing.size();
        const std::uint32_t slack = rounding == Rounding::up ? frames_per_second - 1 : 0;
        const std::uint64_t end = ((frame + 1) * rate() + slack) / frames_per_second;
        return static_cast<std::size_t>(end - frame * rate() / frames_per_second);
    }

    std::unique_ptr<Stream> source_;
    Levels& levels_;
    std::vector<float> pending_;
    std::uint64_t samples_ = 0;
};

} // namespace

std::unique_ptr<audio::Stream> metered(std::unique_ptr<audio::Stream> sound, Levels& levels) {
    return std::make_unique<MeteredStream>(std::move(sound), levels);
}

} // namespace troupe::lipsync
