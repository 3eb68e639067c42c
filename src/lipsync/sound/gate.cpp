#include "lipsync/sound/gate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace troupe::lipsync {
namespace {

constexpr float digital_silence = 1e-10F;

float power_at(float decibels) {
    return std::pow(10.0F, decibels / 10);
}

/// Whether half a second is digitally silent, as in a synthetic voice or a line that was already cleaned.
bool has_silent_pauses(const Series& power) {
    return std::count_if(power.begin(), power.end(), [](float value) { return value <= digital_silence; }) >= 30;
}

/// The power of the noise in the pauses: that of the quietest stretches, if they are steady. Otherwise 0.
float steady_noise(const Series& power) {
    constexpr std::size_t stretch = 8;
    constexpr float none = std::numeric_limits<float>::infinity();
    Series means;
    float quietest = none;
    bool quietest_is_steady = false;
    for (std::size_t start = 0; start + stretch <= power.size(); ++start) {
        const std::span<const float> part = std::span(power).subspan(start, stretch);
        const auto [least, most] = std::minmax_element(part.begin(), part.end());
        means.push_back(*least > digital_silence ? std::accumulate(part.begin(), part.end(), 0.0F) / stretch : none);
        if (means.back() < quietest) {
            quietest = means.back();
            quietest_is_steady = *most < *least * power_at(10);
        }
    }
    // The very quietest stretch understates the noise, so those near it vote.
    const auto is_louder = [most = quietest * power_at(6)](float mean) { return mean > most; };

    // Between silent pauses, the quietest sound is probably an "s". It is noise only if it lasts longer than one.
    const std::ptrdiff_t shortest_run = has_silent_pauses(power) ? 15 : 1;
    const bool lasts = std::search_n(means.begin(), means.end(), shortest_run, false,
                                     [&](float mean, bool louder) { return is_louder(mean) == louder; }) != means.end();
    std::erase_if(means, is_louder);
    return quietest_is_steady && lasts ? quantile(std::move(means), 0.5) : 0;
}

float automatic_threshold(const Series& power) {
    constexpr std::size_t longer_than_a_word = 36;
    const float inaudible = power_at(-84);
    const float noise = steady_noise(power);
    const float peak = *std::max_element(power.begin(), power.end());

    // With nothing well above it, the steady sound is all there is: a room if it is quiet, a held note if not.
    if (peak < noise * power_at(15)) {
        const bool is_room =
            !has_silent_pauses(power) && noise < power_at(power.size() > longer_than_a_word ? -28 : -50);
        return std::max(inaudible, is_room ? noise * power_at(7) : 0);
    }
    return std::max({inaudible, noise * power_at(3), std::min(peak, 1.0F) * power_at(-55)});
}

} // namespace

Series noise_gate(const Series& power, std::optional<float> level_db) {
    if (power.empty()) {
        return {};
    }
    // The gate opens over a few dB, and looks at a frame's neighbours too, so that it doesn't flutter.
    const float opening_range = power_at(3) - 1;
    const float threshold = level_db ? power_at(*level_db) : automatic_threshold(power);
    Series gate = smoothed(power, 0.7F);
    for (float& value : gate) {
        value = std::clamp((value / threshold - 1) / opening_range, 0.0F, 1.0F);
    }
    return gate;
}

Mask near_voice(const Series& gate, std::size_t reach) {
    Mask open(gate.size());
    std::transform(gate.begin(), gate.end(), open.begin(), [](float value) { return value >= 0.5F; });
    return widened(open, reach);
}

} // namespace troupe::lipsync
