#include "lipsync/poses.hpp"

#include "lipsync/cues/cues.hpp"
#include "lipsync/game_style.hpp"
#include "lipsync/natural_style.hpp"

#include <algorithm>
#include <numeric>

namespace troupe::lipsync {
namespace {

using scene::first_vowel;
using scene::MouthPose;
using scene::Viseme;
using scene::viseme_count;

static_assert(scene::mouth_frame_rate == frames_per_second);

/// How far the jaw opens in each vowel's viseme. A vowel that is spoken with less gets less of its viseme.
constexpr std::array<float, viseme_count - first_vowel> vowel_openings{1, 0.75F, 0.55F, 0.75F, 0.4F};

/// How likely each viseme is, frame by frame.
std::array<Series, viseme_count> viseme_chances(std::span<const Chances> phones) {
    using enum Viseme;
    constexpr auto none = static_cast<Viseme>(viseme_count);
    constexpr std::array<Viseme, phone_count> viseme_of{none, pp, ff, th, dd, nn, kk, ss, ch, rr, nn,
                                                        e,    ou, ih, aa, aa, e,  ih, ih, aa, oh, ou};
    std::array<Series, viseme_count> series;
    for (const Chances& chances : phones) {
        const auto sums = grouped<viseme_count + 1>(chances, viseme_of);
        for (std::size_t viseme = 0; viseme < viseme_count; ++viseme) {
            // Squaring lets the likeliest stand out. An even mix of many shapes looks like none.
            series[viseme].push_back(sums[viseme] * sums[viseme]);
        }
    }
    return series;
}

/// Scales the values so that they sum to `total`, unless they are all but nothing.
template <std::size_t count> void share_out(std::array<float, count>& values, float total) {
    const float scale = total / (std::accumulate(values.begin(), values.end(), 0.0F) + 1e-6F);
    for (float& value : values) {
        value *= scale;
    }
}

void set_visemes(std::span<MouthPose> poses, const std::array<Series, viseme_count>& chances, const Series& speaking,
                 float gain) {
    for (std::size_t viseme = 0; viseme < viseme_count; ++viseme) {
        const Series eased = smoothed(chances[viseme], 1.3F);
        for (std::size_t frame = 0; frame < poses.size(); ++frame) {
            poses[frame].visemes[viseme] = eased[frame];
        }
    }
    for (std::size_t frame = 0; frame < poses.size(); ++frame) {
        MouthPose& pose = poses[frame];
        // A little is kept back for rest, which wins where no sound is likely.
        const float heard = std::accumulate(pose.visemes.begin(), pose.visemes.end(), 0.0F);
        share_out(pose.visemes, (speaking[frame] - pose.closure) * heard / (heard + 0.03F) * std::min(gain, 1.0F));
        pose.visemes[static_cast<std::size_t>(Viseme::pp)] += pose.closure;
        for (std::size_t vowel = 0; vowel < vowel_openings.size(); ++vowel) {
            pose.visemes[first_vowel + vowel] *= std::min(0.3F + pose.jaw / vowel_openings[vowel], 1.0F);
        }
    }
}

/// Without consonants, a mouth goes from one vowel straight to the next, and shows how far it is open.
void set_vowels(std::span<MouthPose> poses, const std::array<Series, viseme_count>& chances) {
    // Far from any vowel, the lips are parted as in "bit".
    constexpr std::array<float, vowel_openings.size()> least{0, 0, 0.002F, 0, 0};
    for (std::size_t vowel = 0; vowel < least.size(); ++vowel) {
        const Series eased = smoothed(chances[first_vowel + vowel], 2.2F);
        for (std::size_t frame = 0; frame < poses.size(); ++frame) {
            poses[frame].vowels[vowel] = eased[frame] + least[vowel];
        }
    }
    for (MouthPose& pose : poses) {
        share_out(pose.vowels, 1);
        const float full = std::inner_product(pose.vowels.begin(), pose.vowels.end(), vowel_openings.begin(), 0.0F);
        share_out(pose.vowels, std::min(pose.jaw / full, 1.0F) * (1 - pose.closure));
    }
}

void set_drawings(std::span<MouthPose> poses, std::span<const Chances> phones, const Series& speaking, float gain) {
    const std::vector<std::uint8_t> shapes = held_shapes(phones);
    Series shown(shapes.size());
    for (std::size_t drawing = 0; drawing < MouthPose().drawings.size(); ++drawing) {
        std::transform(shapes.begin(), shapes.end(), shown.begin(), [&](auto shape) { return shape == drawing; });
        const Series eased = smoothed(shown, 0.8F);
        for (std::size_t frame = 0; frame < poses.size(); ++frame) {
            poses[frame].drawings[drawing] = eased[frame] * speaking[frame] * std::min(gain, 1.0F);
        }
    }
}

} // namespace

std::vector<MouthPose> mouth_poses(const File& recording, const Settings& settings) {
    Analysis analysis = analyse(audio::open_audio(recording), Detail::spectrum, settings.gate_db);
    const Hearing hearing = hear(analysis);
    const Series loudness = settings.style == Style::game ? game_openings(analysis.levels, analysis.gate) : Series();
    const Articulation mouth = articulate(std::move(analysis), hearing);

    const float gain = settings.gain;
    std::vector<MouthPose> poses(mouth.jaw.size());
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const float jaw = loudness.empty() ? mouth.jaw[i] : loudness[i] * mouth.speaking[i];
        poses[i] = {.jaw = std::min(jaw * gain, 1.0F),
                    .lips = std::min(mouth.lips[i] * gain, 1.0F),
                    .width = std::clamp(mouth.width[i] * gain, -1.0F, 1.0F),
                    .closure = mouth.closure[i]};
    }
    const std::array<Series, viseme_count> chances = viseme_chances(hearing.phones);
    set_visemes(poses, chances, mouth.speaking, gain);
    set_vowels(poses, chances);
    set_drawings(poses, hearing.phones, mouth.speaking, gain);
    return poses;
}

} // namespace troupe::lipsync
