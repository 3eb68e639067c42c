#include "lipsync/game_style.hpp"

#include "lipsync/sound/gate.hpp"

#include <algorithm>
#include <cmath>

// Heavy Iron seems to have measured its masters, and then compressed them for the game. So a follower tracks the
// line's level as a compressor would have, and undoes its gain. tools/lipsync/fit_game.py fits the constants.

namespace troupe::lipsync {
namespace {

constexpr float follower_attack = 0.167F;
constexpr float follower_release = 0.007F;
constexpr float follower_priming = 0.547F;
constexpr float look_ahead_power = 0.15F;
constexpr float hiss_boost = 0.137F;
constexpr float knee = 0.466F;

constexpr std::size_t priming_frames = 20;
constexpr std::size_t look_ahead_frames = 6;
constexpr float full_hiss_hz = 5000;

/// Half a second. Silence further from the voice than this doesn't count as part of the line.
constexpr std::size_t pause_frames = 30;

/// Linear up to the knee, then a parabola that levels out at 1.
float soft_knee(float value) {
    const float rest = 1 - std::min(value, 1.0F);
    return value < knee ? 2 * value / (1 + knee) : 1 - rest * rest / (1 - knee * knee);
}

/// Scales the line so that its loudest twentieth reaches 1.
void normalise(Series& values, const Mask& line) {
    const float loud = quantile(values, line, 0.95);
    for (float& value : values) {
        value = loud > 0 ? value / loud : 0;
    }
}

float peak_from(const Series& level, std::size_t start, std::size_t frames) {
    return *std::max_element(level.data() + start, level.data() + std::min(start + frames, level.size()));
}

} // namespace

Series game_openings(const Levels& levels, const Series& gate) {
    const Mask line = near_voice(gate, pause_frames);
    const auto start = static_cast<std::size_t>(
        std::find_if(gate.begin(), gate.end(), [](float open) { return open > 0; }) - gate.begin());
    Series openings(gate.size());
    if (start == gate.size()) {
        return openings;
    }
    Series level = levels.swing;
    normalise(level, line);

    float follower = 1 + follower_priming * (peak_from(level, start, priming_frames) - 1);
    for (std::size_t i = start; i < level.size(); ++i) {
        if (line[i] != 0) {
            follower += (level[i] > follower ? follower_attack : follower_release) * (level[i] - follower);
        }
        const float ahead = std::pow(peak_from(level, i, look_ahead_frames) + 0.05F, look_ahead_power);
        const float hiss = std::pow(std::min(levels.pitch[i] / full_hiss_hz, 1.0F), 8.0F);
        openings[i] = level[i] * follower * ahead * (1 + hiss_boost * hiss) * gate[i];
    }
    normalise(openings, line);
    std::transform(openings.begin(), openings.end(), openings.begin(), soft_knee);
    return openings;
}

} // namespace troupe::lipsync
