#include "lipsync/hearing.hpp"

#include <numeric>

namespace troupe::lipsync {

Series speech_envelope(const Analysis& analysis) {
    const Mask moving = speech_frames(analysis, 30, 7);
    return smoothed(Series(moving.begin(), moving.end()), 1.3F);
}

Hearing hear(const Analysis& analysis) {
    // The network has heard only speech, and may take a held note or a scream for noise.
    constexpr float doubt_of_loud_pause = 0.01F;
    const Mask loud = speech_frames(analysis, 12, 0);
    const Mask voice = speech_frames(analysis, 40, 7);

    Hearing hearing = run_phone_network(analysis);
    for (std::size_t frame = 0; frame < hearing.phones.size(); ++frame) {
        Chances& chances = hearing.phones[frame];
        if (voice[frame] == 0) {
            chances = {};
            chances[index_of(Phone::pause)] = 1;
        } else if (loud[frame] != 0) {
            chances[index_of(Phone::pause)] *= doubt_of_loud_pause;
            const float total = std::accumulate(chances.begin(), chances.end(), 0.0F);
            for (float& chance : chances) {
                chance /= total;
            }
        }
    }
    return hearing;
}

} // namespace troupe::lipsync
