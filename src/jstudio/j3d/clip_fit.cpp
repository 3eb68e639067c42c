#include "core/fail.hpp"
#include "jstudio/j3d/clip.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::jstudio::j3d {
namespace {

/// How far a new curve may stray, by Quantity: a factor, degrees and units.
constexpr std::array<float, 3> allowed_error{0.001F, 0.04F, 0.01F};

constexpr float largest_number = 32767;

bool is_angle(std::size_t track) {
    return quantity_of(track) == Quantity::rotation;
}

/// A track's values. An angle runs on past half a turn, where that makes its steps shorter.
std::vector<float> values_of(std::span<const JointPoses> poses, std::size_t track) {
    std::vector<float> values;
    for (const JointPoses& pose : poses) {
        const float value = pose[track / tracks_a_joint][track];
        const float before = values.empty() ? 0 : values.back();
        if (!(std::abs(value) < 1e9F)) {
            fail("on frame {}, joint {} has no usable place", values.size(), track / tracks_a_joint);
        }
        values.push_back(is_angle(track) ? before + std::remainder(value - before, 360.0F) : value);
    }
    return values;
}

bool already_shows(const Clip& clip, std::size_t track, std::span<const float> values) {
    for (std::size_t frame = 0; frame < values.size(); ++frame) {
        const float error = clip.value(track, static_cast<float>(frame)) - values[frame];
        if (std::abs(is_angle(track) ? std::remainder(error, 360.0F) : error) > allowed_error[track % 3]) {
            return false;
        }
    }
    return true;
}

/// The smallest shift at which every angle fits. Past a limit, the steps would show, so angles wrap round instead.
std::uint8_t shift_for(std::span<const JointPoses> poses) {
    constexpr std::uint8_t largest_shift = 3;
    std::uint8_t shift = 0;
    for (std::size_t track = 1; track < poses.front().size() * tracks_a_joint; track += 3) {
        for (const float degrees : values_of(poses, track)) {
            while (shift < largest_shift && std::abs(std::ldexp(degrees / degrees_per_unit, -shift)) > largest_number) {
                ++shift;
            }
        }
    }
    return shift;
}

/// Chooses keys on whole frames, by splitting each stretch that strays too far.
class KeyChooser {
public:
    /// With `is_whole`, the values are those of a rotation pool: rounded, and wrapped into 16 bits.
    KeyChooser(std::vector<float> values, float tolerance, bool is_whole)
        : values_(std::move(values)), tolerance_(tolerance), is_whole_(is_whole) {}

    [[nodiscard]] std::vector<float> numbers() const {
        const auto [least, most] = std::minmax_element(values_.begin(), values_.end());
        if (*most - *least <= tolerance_) {
            return {key(0)[1]};
        }
        std::vector<float> chosen;
        const auto keep = [&](std::size_t frame) {
            const std::array<float, 3> kept = key(frame);
            chosen.insert(chosen.end(), kept.begin(), kept.end());
        };
        std::size_t from = 0;
        keep(from);
        for (std::vector<std::size_t> ends{values_.size() - 1}; !ends.empty();) {
            if (const std::optional<std::size_t> middle = split(from, ends.back())) {
                ends.push_back(*middle);
            } else {
                keep(from = ends.back());
                ends.pop_back();
            }
        }
        return chosen;
    }

private:
    [[nodiscard]] float stored(std::size_t frame) const {
        return is_whole_ ? static_cast<float>(static_cast<std::int16_t>(std::llround(values_[frame]))) : values_[frame];
    }

    /// Beside a still stretch the slope is 0, so that the stretch needs no keys inside it.
    [[nodiscard]] std::array<float, 3> key(std::size_t frame) const {
        const std::size_t last = values_.size() - 1;
        const float in =
            frame > 0 ? values_[frame] - values_[frame - 1] : values_[std::min<std::size_t>(1, last)] - values_[0];
        const float out = frame < last ? values_[frame + 1] - values_[frame] : in;
        const float slope = in == 0 || out == 0 ? 0 : (in + out) / 2;
        return {static_cast<float>(frame), stored(frame),
                is_whole_ ? std::clamp(std::round(slope), -largest_number, largest_number) : slope};
    }

    /// Where a stretch strays most, but not so near its ends that a long one is searched again and again.
    [[nodiscard]] std::optional<std::size_t> split(std::size_t from, std::size_t to) const {
        const std::array<float, 3> first = key(from);
        const std::array<float, 3> last = key(to);
        std::optional<std::size_t> worst;
        float worst_error = tolerance_;
        for (std::size_t frame = from + 1; frame < to; ++frame) {
            const float shown = between_keys(first, last, static_cast<float>(frame));
            const float error = std::abs((is_whole_ ? std::trunc(shown) : shown) - stored(frame));
            if (error > worst_error) {
                worst = frame;
                worst_error = error;
            }
        }
        const std::size_t margin = (to - from) / 8;
        return worst ? std::optional(std::clamp(*worst, from + margin, to - margin)) : std::nullopt;
    }

    std::vector<float> values_;
    float tolerance_;
    bool is_whole_;
};

std::vector<float> fit_track(std::vector<float> values, std::size_t track, std::uint8_t shift) {
    const float unit = is_angle(track) ? std::ldexp(degrees_per_unit, shift) : 1;
    std::transform(values.begin(), values.end(), values.begin(), [&](float value) { return value / unit; });
    return KeyChooser(std::move(values), allowed_error[track % 3] / unit, is_angle(track)).numbers();
}

/// Uses the first run of the pool that has these numbers, or else adds them.
void add_clip_track(Clip& clip, std::span<const float> numbers, std::uint16_t count, std::uint16_t kind) {
    std::vector<float>& pool = clip.pools[clip.tracks.size() % 3];
    const auto index =
        static_cast<std::size_t>(std::search(pool.begin(), pool.end(), numbers.begin(), numbers.end()) - pool.begin());
    if (index == pool.size()) {
        pool.insert(pool.end(), numbers.begin(), numbers.end());
    }
    if (pool.size() > std::numeric_limits<std::uint16_t>::max()) {
        fail("the clip needs more keys than a BCK holds. Make it shorter or smoother, or split it in two");
    }
    clip.tracks.push_back({count, static_cast<std::uint16_t>(index), kind});
}

} // namespace

Clip fit_clip(std::span<const JointPoses> poses, std::size_t frames, const Clip* old) {
    const bool keeps_keys = old != nullptr && old->is_keyed;
    Clip clip = keeps_keys ? *old : Clip{.rotation_shift = shift_for(poses)};
    clip.loop_mode = old != nullptr ? old->loop_mode : 0;
    clip.frames = static_cast<std::uint16_t>(narrow<std::int16_t>(frames, "the clip's length in frames"));
    clip.tracks.clear();
    clip.pools = {{{1}, {0}, {0}}};

    const std::size_t posed = poses.front().size() * tracks_a_joint;
    for (std::size_t track = 0; track < std::max(posed, keeps_keys ? old->tracks.size() : 0); ++track) {
        std::vector<float> values = track < posed ? values_of(poses, track) : std::vector<float>{};
        if (keeps_keys && track < old->tracks.size() && already_shows(*old, track, values)) {
            add_clip_track(clip, old->numbers(track), old->tracks[track].count, old->tracks[track].kind);
        } else {
            const std::vector<float> numbers = fit_track(std::move(values), track, clip.rotation_shift & 31U);
            add_clip_track(clip, numbers, static_cast<std::uint16_t>((numbers.size() + 2) / 3), 0);
        }
    }
    return clip;
}

} // namespace troupe::jstudio::j3d
