#include "evilengine/sound/loudness.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace troupe::evilengine {
namespace {

/// The root mean square of the twentieths of a second that are within 20 dB of the average.
double speech_level(const audio::Pcm& sound) {
    constexpr std::size_t blocks_a_second = 20;
    constexpr double pause_ratio = 0.01;
    const std::size_t block = std::max<std::size_t>(sound.rate / blocks_a_second, 1) * sound.channels;
    std::vector<double> powers((sound.samples.size() + block - 1) / block);
    for (std::size_t i = 0; i < sound.samples.size(); ++i) {
        powers[i / block] += static_cast<double>(sound.samples[i] * sound.samples[i]) / static_cast<double>(block);
    }
    const auto mean = [&] {
        return powers.empty() ? 0
                              : std::accumulate(powers.begin(), powers.end(), 0.0) / static_cast<double>(powers.size());
    };
    const double pause = mean() * pause_ratio;
    std::erase_if(powers, [&](double power) { return power < pause; });
    return std::sqrt(mean());
}

} // namespace

LoudnessChange match_loudness(audio::Pcm& take, const audio::Pcm& model) {
    const double level = speech_level(take);
    const double wanted = speech_level(model);
    if (level == 0 || wanted == 0) {
        return {};
    }
    const auto [lowest, highest] = std::minmax_element(take.samples.begin(), take.samples.end());
    const double headroom = 32767.0 / std::max<int>(-*lowest, *highest);
    const double gain = std::min(wanted / level, headroom);
    for (std::int16_t& sample : take.samples) {
        sample = static_cast<std::int16_t>(std::lround(sample * gain));
    }
    constexpr double audible_shortfall = 1.12; // 1 dB.
    return {20 * std::log10(gain), wanted / level > headroom * audible_shortfall};
}

} // namespace troupe::evilengine
