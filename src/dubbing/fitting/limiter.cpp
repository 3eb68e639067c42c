#include "dubbing/fitting/limiter.hpp"

#include "dubbing/fitting/lanes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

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

/// Roughly as loudness counts it, with up to 4 dB more for a hiss. The steps between samples tell the pitch.
float weighted_energy(std::span<const float> block, const Wave& wave) {
    constexpr float shelf_hertz = 1700;
    constexpr float shelf_gain = 2.5F;
    const float energy = energy_of(block.size(), [&](std::size_t i) { return block[i]; });
    const float steps =
        energy_of(block.size() - wave.channels, [&](std::size_t i) { return block[i + wave.channels] - block[i]; });
    const float scale = static_cast<float>(wave.rate) / (2 * std::numbers::pi_v<float> * shelf_hertz);
    const float height = energy > 0 ? steps / energy * scale * scale : 0;
    return energy * (1 + shelf_gain * height * height) / (1 + height * height);
}

} // namespace

Limiter::Limiter(const Wave& wave)
    : block_(std::max<std::size_t>(wave.frames_in(1 / limiter_blocks_a_second), 1) * wave.channels),
      step_(std::max<std::size_t>((wave.rate / 10 * wave.channels + block_ / 2) / block_, 1)) {
    constexpr float faintest = 1e-3F; // So the gain is at most about 60 dB.
    float peak_before = faintest;
    for (std::size_t first = 0; first < wave.samples.size(); first += block_) {
        const auto block = std::span(wave.samples).subspan(first, std::min(block_, wave.samples.size() - first));
        const float peak = std::max(peak_of(block), faintest);
        energies_.push_back(weighted_energy(block, wave));
        room_.push_back(limiter_ceiling / std::max(peak, peak_before));
        peak_before = peak;
    }
    room_.push_back(limiter_ceiling / peak_before);

    constexpr auto click_blocks = static_cast<std::size_t>(0.06 * limiter_blocks_a_second);
    std::vector<float> sorted = room_;
    const auto voice = sorted.begin() + static_cast<std::ptrdiff_t>(std::min(click_blocks, sorted.size() / 4));
    std::nth_element(sorted.begin(), voice, sorted.end());
    voice_room_ = 20 * std::log10(*voice);
    power_ = gated_power(std::vector<float>(room_.size(), 1));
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

/// As EBU R 128 does it: the mean over windows of 0.4 s, without those that are 10 dB below the mean of all.
double Limiter::gated_power(std::span<const float> gains) const {
    constexpr std::size_t steps_a_window = 4;
    const auto energy_in = [&](std::size_t first, std::size_t count) {
        float energy = 0;
        for (std::size_t i = first; i < first + count; ++i) {
            energy += energies_[i] * gains[i] * gains[i + 1];
        }
        return energy;
    };
    if (energies_.size() < steps_a_window * step_) {
        return energy_in(0, energies_.size());
    }
    std::vector<double> windows(energies_.size() / step_);
    for (std::size_t step = 0; step < windows.size(); ++step) {
        const float energy = energy_in(step * step_, step_);
        for (std::size_t back = 0; back < std::min(steps_a_window, step + 1); ++back) {
            windows[step - back] += energy;
        }
    }
    windows.resize(windows.size() - steps_a_window + 1);
    const auto mean_above = [&](double gate) {
        std::erase_if(windows, [&](double window) { return window <= gate; });
        return windows.empty()
                   ? 0
                   : std::accumulate(windows.begin(), windows.end(), 0.0) / static_cast<double>(windows.size());
    };
    return mean_above(mean_above(0) / 10);
}

double Limiter::rise_of(const Setting& setting) const {
    return power_ > 0 ? 10 * std::log10(gated_power(gains_at_edges(setting)) / power_) : setting.gain;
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
        // Where pauses drop out of the measure, it rises faster than the gain, and a step can go too far.
        for (int step = 0; step < most_steps && setting.rise - rise > 2 * close_enough; ++step) {
            setting.gain -= setting.rise - rise;
            setting.rise = rise_of(setting);
        }
        if (rise - setting.rise <= close_enough || setting.gain < most) {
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
