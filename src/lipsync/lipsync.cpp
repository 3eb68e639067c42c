#include "troupe/lipsync/lipsync.hpp"

#include "lipsync/game_style.hpp"
#include "lipsync/gate.hpp"
#include "lipsync/speech.hpp"

#include <algorithm>

namespace troupe::lipsync {
namespace {

Curve to_curve(const Series& openings, float gain) {
    Curve curve(openings.size());
    std::transform(openings.begin(), openings.end(), curve.begin(), [&](float opening) {
        return static_cast<std::uint8_t>(255 * std::clamp(opening * gain, 0.0F, 1.0F));
    });
    return curve;
}

Curve curve_of(std::unique_ptr<audio::Stream> sound, const Settings& settings) {
    Levels levels;
    static_cast<void>(audio::count_frames(*metered(audio::with_channels(std::move(sound), 1), levels)));
    return to_curve(game_openings(levels, noise_gate(levels.power, settings.gate_db)), settings.gain);
}

} // namespace

Curve mouth_curve(const File& recording, const Settings& settings) {
    return curve_of(audio::open_audio(recording), settings);
}

Curve mouth_curve(const audio::Pcm& sound, const Settings& settings) {
    return curve_of(audio::stream_of(sound), settings);
}

Speech analyse_speech(const File& recording, const Settings& settings) {
    Speech speech{mouth_curve(recording, settings)};
    for (const std::uint8_t opening : speech.openings) {
        speech.shapes.push_back(opening == 0 ? Shape::rest : opening > 170 ? Shape::open : Shape::mid);
    }
    return speech;
}

} // namespace troupe::lipsync
