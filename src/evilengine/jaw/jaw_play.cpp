// The engine's look-up and evaluation, with its own 32-bit arithmetic.

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "troupe/core/limits.hpp"
#include "troupe/evilengine/jaw.hpp"

#include <cmath>
#include <set>

namespace troupe::evilengine {
namespace {

/// A time as two neighbouring frames: the first, and the share of the second.
struct Blend {
    std::size_t frame = 0;
    float weight = 0;
};

std::optional<Blend> blend_at(const JawCurve& curve, float seconds) {
    const float position = seconds * jaw_frames_per_second;
    const float frame = std::floor(position);
    if (frame >= 0 && double{frame} + 1 < static_cast<double>(curve.openings.size())) {
        return Blend{static_cast<std::size_t>(frame), position - frame};
    }
    return std::nullopt;
}

int speaker_of(const JawCurve& curve, std::size_t frame) {
    return frame < curve.speakers.size() ? curve.speakers[frame] : 0;
}

template <class Value> std::vector<float> sample_ticks(const Take& take, const Value& value_at) {
    std::vector<float> values(take.ticks);
    for (std::size_t tick = 0; tick < values.size(); ++tick) {
        values[tick] = static_cast<float>(value_at(static_cast<float>(tick) / static_cast<float>(take.rate)));
    }
    return values;
}

} // namespace

float opening_at(const JawCurve& curve, JawVariant variant, float seconds) {
    const std::optional<Blend> blend = blend_at(curve, seconds);
    if (!blend) {
        return 0;
    }
    const auto [frame, weight] = *blend;
    const float from = curve.openings[frame];
    const float to = curve.openings[frame + 1];
    const float widest = widest_opening(variant);
    if (variant == JawVariant::classic) {
        return ((1 - weight) * from + weight * to) / widest;
    }
    // A mouth closes towards a frame that is another speaker's.
    const bool same_speaker = speaker_of(curve, frame) == speaker_of(curve, frame + 1);
    return from / widest * (1 - weight) + (same_speaker ? to / widest : 0) * weight;
}

int speaker_at(const JawCurve& curve, float seconds) {
    const std::optional<Blend> blend = blend_at(curve, seconds);
    return blend ? speaker_of(curve, blend->frame) : 0;
}

Take play(std::span<const JawTable> tables, int rate) {
    if (rate < 1) {
        fail("the frame rate must be 1 or more");
    }
    std::vector<std::pair<const JawCurve*, JawVariant>> playing;
    std::set<AssetId> found;
    std::uint64_t frames = 0;
    std::uint64_t channels = 0;
    for (const JawTable& table : tables) {
        for (const JawCurve& curve : table.curves) {
            if (found.insert(curve.sound).second) {
                playing.emplace_back(&curve, table.format.variant);
                frames = std::max<std::uint64_t>(frames, curve.openings.size());
                channels += table.format.variant == JawVariant::speaker ? 2 : 1;
            }
        }
    }
    const std::uint64_t ticks = (frames * rate + jaw_frames_per_second - 1) / jaw_frames_per_second;
    check_limit(ticks * channels, limits::take_values, "values to play");

    Take take{.rate = rate, .ticks = static_cast<std::size_t>(ticks)};
    for (const auto& entry : playing) {
        const JawCurve& curve = *entry.first;
        const JawVariant variant = entry.second;
        const std::string sound = format_id(curve.sound);
        take.channels.push_back({.name = sound + "/jaw",
                                 .values = sample_ticks(take, [&](float t) { return opening_at(curve, variant, t); })});
        if (variant == JawVariant::speaker) {
            take.channels.push_back({.name = sound + "/speaker",
                                     .discrete = true,
                                     .values = sample_ticks(take, [&](float t) { return speaker_at(curve, t); })});
        }
    }
    return take;
}

} // namespace troupe::evilengine
