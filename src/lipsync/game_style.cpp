#include "lipsync/game_style.hpp"

#include "lipsync/gate.hpp"

#include <algorithm>

namespace troupe::lipsync {
namespace {

/// Linear up to `knee`, then a parabola that levels out at 1.
float soft_knee(float value, float knee) {
    const float rest = 1 - std::min(value, 1.0F);
    return value < knee ? 2 * value / (1 + knee) : 1 - rest * rest / (1 - knee * knee);
}

/// Scales the line so that its loudest twentieth reaches 1.
void normalise(Series& values, const Mask& speech) {
    const float loud = quantile(values, speech, 0.95);
    for (float& value : values) {
        value = loud > 0 ? value / loud : 0;
    }
}

} // namespace

Series game_openings(const Levels& levels, const Series& gate) {
    const Mask speech = near_voice(gate, 30);
    Series openings = levels.swing;
    normalise(openings, speech);

    float follower = 0.93F;
    for (std::size_t i = 0; i < openings.size(); ++i) {
        if (speech[i] != 0) {
            follower += (openings[i] > follower ? 0.26F : 0.012F) * (openings[i] - follower);
        }
        openings[i] *= follower * gate[i];
    }
    normalise(openings, speech);
    for (float& opening : openings) {
        opening = soft_knee(opening, 0.53F);
    }
    return openings;
}

} // namespace troupe::lipsync
