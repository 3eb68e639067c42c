#include "lipsync/analysis.hpp"

#include "lipsync/gate.hpp"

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

} // namespace troupe::lipsync
