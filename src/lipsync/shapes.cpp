#include "lipsync/shapes.hpp"

#include "lipsync/features.hpp"

#include <cmath>

namespace troupe::lipsync {
namespace {

struct BandRange {
    float low_hz;
    float high_hz;
};

constexpr BandRange close_vowel_formant{200, 520};
constexpr BandRange open_vowel_formant{600, 1500};
constexpr BandRange below_second_formant{200, 1100};
constexpr BandRange front_vowel_formant{1600, 3400};
constexpr BandRange voice_bands{200, 3400};
constexpr BandRange hiss_bands{3800, 8000};

/// The decibels by which one range outweighs another in each frame, against what is usual. That is halfway between
/// the line's own median and `typical_db`: the first allows for the microphone, the second for one-word lines.
Series balance(const Spectrum& spectrum, BandRange over, BandRange under, const Mask& voiced, float typical_db) {
    constexpr float least_power = 1e-12F;
    Series decibels = smoothed(power_between(spectrum, over.low_hz, over.high_hz), 1);
    const Series below = smoothed(power_between(spectrum, under.low_hz, under.high_hz), 1);
    for (std::size_t i = 0; i < decibels.size(); ++i) {
        decibels[i] = 10 * std::log10((decibels[i] + least_power) / (below[i] + least_power));
    }
    const float usual = (quantile(decibels, voiced, 0.5) + typical_db) / 2;
    for (float& value : decibels) {
        value -= usual;
    }
    return decibels;
}

} // namespace

std::vector<Shape> lip_shapes(const Analysis& analysis) {
    const Spectrum& spectrum = analysis.spectrum;
    const Mask voiced = speech_frames(analysis, 15, 0);
    const Series openness = balance(spectrum, open_vowel_formant, close_vowel_formant, voiced, -6);
    const Series frontness = balance(spectrum, front_vowel_formant, below_second_formant, voiced, -16);
    const Series hiss = balance(spectrum, hiss_bands, voice_bands, voiced, -25);

    std::vector<Shape> shapes(spectrum.size(), Shape::mid);
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (analysis.gate[i] < 0.5F) {
            shapes[i] = Shape::rest;
        } else if (hiss[i] > 20 || (openness[i] < -5 && frontness[i] > -2)) {
            shapes[i] = Shape::spread;
        } else if (openness[i] > 4) {
            shapes[i] = Shape::open;
        } else if (frontness[i] < -4) {
            shapes[i] = Shape::round;
        }
    }
    return shapes;
}

} // namespace troupe::lipsync
