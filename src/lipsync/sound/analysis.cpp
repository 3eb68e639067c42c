#include "lipsync/sound/analysis.hpp"

#include "lipsync/sound/gate.hpp"

#include <cmath>

namespace troupe::lipsync {

Analysis analyse(std::unique_ptr<audio::Stream> sound, Detail detail, std::optional<float> gate_db) {
    Analysis analysis;
    sound = metered(audio::with_channels(std::move(sound), 1), analysis.levels);
    if (detail == Detail::spectrum) {
        analysis.spectrum = mel_spectrum(std::move(sound));
        analysis.spectrum.resize(analysis.levels.power.size());
    } else {
        static_cast<void>(audio::count_frames(*sound));
    }
    analysis.gate = noise_gate(analysis.levels.power, gate_db);
    return analysis;
}

Mask speech_frames(const Analysis& analysis, float range_db, std::size_t reach) {
    const Series power = smoothed(analysis.levels.power, 0.5F);
    const float least = quantile(power, near_voice(analysis.gate, 30), 0.95) * std::pow(10.0F, -range_db / 10);
    Mask loud(power.size());
    for (std::size_t i = 0; i < loud.size(); ++i) {
        loud[i] = static_cast<std::uint8_t>(power[i] >= least && analysis.gate[i] >= 0.5F);
    }
    return widened(loud, reach);
}

} // namespace troupe::lipsync
