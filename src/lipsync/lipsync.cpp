#include "troupe/lipsync/lipsync.hpp"

#include "lipsync/game_style.hpp"
#include "lipsync/natural_style.hpp"
#include "lipsync/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::lipsync {
namespace {

Curve curve_from(Analysis analysis, const Settings& settings) {
    const Series openings = settings.style == Style::game ? game_openings(analysis.levels, analysis.gate)
                                                          : natural_openings(std::move(analysis), fitted_jaw_network());
    Curve curve(openings.size());
    std::transform(openings.begin(), openings.end(), curve.begin(), [&](float opening) {
        return static_cast<std::uint8_t>(std::lround(255 * std::clamp(opening * settings.gain, 0.0F, 1.0F)));
    });
    return curve;
}

Curve curve_of(std::unique_ptr<audio::Stream> sound, const Settings& settings) {
    const Detail detail = settings.style == Style::game ? Detail::levels : Detail::spectrum;
    return curve_from(analyse(std::move(sound), detail, settings.gate_db), settings);
}

} // namespace

Curve mouth_curve(const File& recording, const Settings& settings) {
    return curve_of(audio::open_audio(recording), settings);
}

Curve mouth_curve(const audio::Pcm& sound, const Settings& settings) {
    return curve_of(audio::stream_of(sound), settings);
}

Speech analyse_speech(const File& recording, const Settings& settings) {
    Analysis analysis = analyse(audio::open_audio(recording), Detail::spectrum, settings.gate_db);
    std::vector<Shape> shapes = lip_shapes(analysis);
    return {curve_from(std::move(analysis), settings), std::move(shapes)};
}

} // namespace troupe::lipsync
