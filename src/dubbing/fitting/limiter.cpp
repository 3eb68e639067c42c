#include "dubbing/fitting/limiter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::dubbing {
namespace {

/// −1 dB, which leaves room for what the consoles' codecs add.
constexpr float limiter_ceiling = 0.89F;
constexpr double limiter_blocks_a_second = 700;

/// A quicker release gets a voice louder, and makes it rougher. `depth` is how far the voice's peaks may be held down.
struct Firmness {
    double release;
    double depth;
};

constexpr auto firmnesses = std::to_array<Firmness>({{0.04, 9}, {0.012, 12}, {0.003, 18}});

} // namespace

Limiter::Limiter(const Wave& wave)
    : block_(std::max<std::size_t>(wave.frames_in(1 / limiter_blocks_a_second), 1) * wave.channels) {
    constexpr float faintest = 1e-3F; // So the gain is at most about 60 dB.
    float peak_before = faintest;
    for (std::size_t first = 0; first < wave.samples.size(); first += block_) {
        float peak = faintest;
        float energy = 0;
        for (std::size_t i = first; i < std::min(first + block_, wave.samples.size()); ++i) {
            peak = std::max(peak, std::abs(wave.samples[i]));
            energy += wave.samples[i] * wave.samples[i];
        }
        energies_.push_back(energy);
        energy_ += energy;
        room_.push_back(limiter_ceiling / std::max(peak, peak_before));
        peak_before = peak;
    }
    room_.push_back(limiter_ceiling / peak_before);

    constexpr auto click_blocks = static_cast<std::size_t>(0.06 * limiter_blocks_a_second);
    std::vector<float> sorted = room_;
    const auto voice = sorted.begin() + static_cast<std::ptrdiff_t>(std::min(click_blocks, sorted.size() / 4));
    std::nth_element(sorted.begin(), voice, sorted.end());
    voice_room_ = 20 * std::log10(*voice);
}

std::vector<float> Limiter::gains_at_edges(const Setting& setting) const {
    constexpr float attack = 0.5F;
    const auto full = static_cast<float>(std::pow(10, setting.gain / 20));
    const auto release = static_cast<float>(1 - std::exp(-1 / (setting.release * limiter_blocks_a_second)));
    std::vector<float> gains(room_.size());
    float gain = full;
    for (std::size_t i = 0; i < gains.size(); ++i) {
        gains[i] = gain = std::min(room_[i], gain + (full - gain) * release);
    }
    for (std::size_t i = gains.size(); i-- > 0;) {
        gains[i] = gain = std::min(gains[i], gain + (full - gain) * attack);
    }
    return gains;
}

double Limiter::rise_of(const Setting& setting) const {
    const std::vector<float> gains = gains_at_edges(setting);
    double energy = 0;
    for (std::size_t i = 0; i < energies_.size(); ++i) {
        energy += energies_[i] * gains[i] * gains[i + 1];
    }
    return energy_ > 0 ? 10 * std::log10(energy / energy_) : setting.gain;
}

Limiter::Setting Limiter::setting_for(double rise) const {
    constexpr int most_steps = 12;
    constexpr double close_enough = 0.1;
    constexpr double least_slope = 0.02;
    Setting setting{.gain = rise};
    for (const Firmness& firmness : firmnesses) {
        const double most = voice_room_ + firmness.depth;
        setting = {.gain = std::min(rise, most), .release = firmness.release};
        setting.rise = rise_of(setting);
        // Each decibel of gain brings less than the one before, so these steps close in from below.
        double slope = 1;
        for (int step = 0; step < most_steps && rise - setting.rise > close_enough && setting.gain < most; ++step) {
            const Setting before = setting;
            setting.gain = std::min(setting.gain + (rise - setting.rise) / slope, most);
            setting.rise = rise_of(setting);
            slope = std::max((setting.rise - before.rise) / (setting.gain - before.gain), least_slope);
        }
        if (rise - setting.rise <= close_enough) {
            return setting;
        }
    }
    setting.is_utmost = true;
    return setting;
}

Wave Limiter::apply(Wave wave, const Setting& setting) const {
    const std::vector<float> gains = gains_at_edges(setting);
    for (std::size_t block = 0; block < energies_.size(); ++block) {
        float* const samples = wave.samples.data() + block * block_;
        const auto count = static_cast<int>(std::min(block_, wave.samples.size() - block * block_));
        const float first = gains[block];
        const float step = (gains[block + 1] - first) / static_cast<float>(block_);
        for (int i = 0; i < count; ++i) {
            samples[i] *= first + step * static_cast<float>(i);
        }
    }
    return wave;
}

} // namespace troupe::dubbing
