#include "troupe/lipsync/lipsync.hpp"

#include "lipsync/game_style.hpp"
#include "lipsync/natural_style.hpp"
#include "lipsync/speech.hpp"
#include "lipsync/stream_curve.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::lipsync {
namespace {

Curve curve_from(Analysis analysis, const Hearing& hearing, const Settings& settings) {
    Series openings;
    if (settings.style == Style::game) {
        openings = game_openings(analysis.levels, analysis.gate);
    } else {
        const Articulation mouth = articulate(std::move(analysis), hearing);
        for (std::size_t frame = 0; frame < mouth.jaw.size(); ++frame) {
            openings.push_back(mouth.opening(frame));
        }
    }
    Curve curve(openings.size());
    std::transform(openings.begin(), openings.end(), curve.begin(), [&](float opening) {
        return static_cast<std::uint8_t>(std::lround(255 * std::clamp(opening * settings.gain, 0.0F, 1.0F)));
    });
    return curve;
}

Shape likeliest_shape(const Chances& chances) {
    using enum Shape;
    constexpr std::array<Shape, phone_count> shape_of{
        rest, rest,  mid,    mid,  mid,  mid, mid,    spread, round, round, mid, // pause to ll
        mid,  round, spread, open, open, mid, spread, spread, mid,   round, round};
    std::array<float, 5> sums = grouped<5>(chances, shape_of);

    // So many sounds are plain that they would win every doubt, and so few are open that they would lose it.
    sums[static_cast<std::size_t>(mid)] *= 0.5F;
    sums[static_cast<std::size_t>(open)] *= 2;
    return static_cast<Shape>(std::max_element(sums.begin(), sums.end()) - sums.begin());
}

} // namespace

Curve mouth_curve(std::unique_ptr<audio::Stream> sound, const Settings& settings) {
    const bool is_game = settings.style == Style::game;
    Analysis analysis = analyse(std::move(sound), is_game ? Detail::levels : Detail::spectrum, settings.gate_db);
    const Hearing hearing = is_game ? Hearing() : hear(analysis);
    return curve_from(std::move(analysis), hearing, settings);
}

Curve mouth_curve(const File& recording, const Settings& settings) {
    return mouth_curve(audio::open_audio(recording), settings);
}

Curve mouth_curve(const audio::Pcm& sound, const Settings& settings) {
    return mouth_curve(audio::stream_of(sound), settings);
}

Speech analyse_speech(const File& recording, const Settings& settings) {
    return analyse_speech(audio::open_audio(recording), settings);
}

Speech analyse_speech(std::unique_ptr<audio::Stream> sound, const Settings& settings) {
    Analysis analysis = analyse(std::move(sound), Detail::spectrum, settings.gate_db);
    const Hearing hearing = hear(analysis);
    std::vector<Shape> shapes(hearing.phones.size());
    std::transform(hearing.phones.begin(), hearing.phones.end(), shapes.begin(), likeliest_shape);
    const Mask sounding = speech_frames(analysis, 25, 3);
    Curve openings = curve_from(std::move(analysis), hearing, settings);

    // A real jaw hangs open for a moment after the last sound, but a game's face must end with its line.
    if (settings.style == Style::natural) {
        std::fill_n(openings.rbegin(), std::find(sounding.rbegin(), sounding.rend(), 1) - sounding.rbegin(), 0);
    }
    return {std::move(openings), std::move(shapes)};
}

} // namespace troupe::lipsync
