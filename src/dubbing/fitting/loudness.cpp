#include "dubbing/fitting/loudness.hpp"

#include "dubbing/fitting/limiter.hpp"

#include <ebur128.h>

#include <cmath>
#include <memory>
#include <new>

namespace troupe::dubbing {
namespace {

/// Integrated loudness in LUFS, or nothing for silence. The standard has no value for less than 0.4 s, so a shorter
/// sound is measured as a loop.
template <class Sound, class Add> std::optional<double> loudness_of(const Sound& sound, Add add_frames) {
    constexpr std::uint32_t lowest_rate = 4000; // The standard's filter needs room above 1.7 kHz.
    if (sound.frames() == 0 || sound.rate < lowest_rate) {
        return std::nullopt;
    }
    const auto destroy = [](ebur128_state* state) { ebur128_destroy(&state); };
    const std::unique_ptr<ebur128_state, decltype(destroy)> meter(
        ebur128_init(sound.channels, sound.rate, EBUR128_MODE_I), destroy);
    const std::size_t shortest = (sound.rate + 5) / 10 * 4;
    for (std::size_t frames = 0; frames < shortest; frames += sound.frames()) {
        if (!meter || add_frames(meter.get(), sound.samples.data(), sound.frames()) != EBUR128_SUCCESS) {
            throw std::bad_alloc();
        }
    }
    double loudness = 0;
    ebur128_loudness_global(meter.get(), &loudness);
    return std::isfinite(loudness) ? std::optional(loudness) : std::nullopt;
}

} // namespace

LoudnessChange match_loudness(Wave& take, const audio::Pcm& model) {
    const std::optional<double> wanted = loudness_of(model, ebur128_add_frames_short);
    if (!wanted) {
        return {};
    }
    // The standard leaves out all below −70 LUFS, so a very quiet take is raised before it is measured.
    constexpr double near_floor = -50;
    constexpr float first_gain = 10;
    double raised = 0;
    std::optional<double> own = loudness_of(take, ebur128_add_frames_float);
    for (int step = 0; step < 2 && own.value_or(near_floor) <= near_floor; ++step) {
        take.scale(first_gain);
        raised += 20 * std::log10(first_gain);
        own = loudness_of(take, ebur128_add_frames_float);
    }
    if (!own) {
        take.scale(static_cast<float>(std::pow(10, -raised / 20)));
        return {};
    }
    // Measuring takes longest, so the result is measured only where the limiter has changed the sound a lot.
    constexpr int most_rounds = 6;
    constexpr double close_enough = 0.5;
    constexpr double well_foreseen = 9;
    const Limiter limiter(take);
    Wave best;
    LoudnessChange change;
    double rise = *wanted - *own;
    for (int round = 0; round < most_rounds; ++round) {
        const Limiter::Setting setting = limiter.setting_for(rise);
        Wave result = limiter.apply(take, setting);
        const bool is_foreseen = round == 0 && setting.gain - setting.rise < well_foreseen;
        const double miss = is_foreseen ? rise - setting.rise
                                        : *wanted - loudness_of(result, ebur128_add_frames_float).value_or(*wanted);
        if (round == 0 || std::abs(miss) < std::abs(change.shortfall)) {
            best = std::move(result);
            change = {raised + setting.gain, miss};
        }
        if (std::abs(miss) < close_enough || (miss > 0 && setting.is_utmost)) {
            break;
        }
        rise = setting.rise + miss;
    }
    take = std::move(best);
    return change;
}

} // namespace troupe::dubbing
