#include "evilengine/character/talking.hpp"

#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

#include <cmath>

namespace troupe::evilengine {
namespace {

/// Summed over a chain of bones, this stays well under a thousandth of a character's height.
bool is_same_pose(const BonePose& a, const BonePose& b) {
    constexpr float tolerance = 4e-5F;
    const glm::quat from = glm::normalize(a.rotation);
    const glm::quat to = glm::normalize(b.rotation);
    return glm::length(from - (glm::dot(from, to) < 0 ? -to : to)) < tolerance &&
           glm::distance(a.translation, b.translation) < tolerance;
}

/// A time at which a bone's motion may turn a corner.
struct Moment {
    double time;
    bool may_jump = false;
};

class BoneBaker {
public:
    BoneBaker(const Talking& talking, std::size_t bone, double seconds)
        : talking_(talking), bone_(bone), seconds_(seconds), moves_with_mouth_(differs_when_open()) {}

    BoneKeys bake() && {
        for (const Moment& moment : moments()) {
            // Times are rounded to floats, so the two sides of a jump are looked for a little way off.
            const double margin = moment.may_jump ? 1e-6 + 3e-7 * moment.time : 0;
            const BonePose pose = exact_at(moment.time + margin);
            if (moment.may_jump && moment.time > 0) {
                const double before = moment.time - 4 * margin;
                if (const BonePose last = exact_at(before); !is_same_pose(last, pose)) {
                    lead_to(before, last);
                }
            }
            lead_to(moment.time, pose);
        }
        return std::move(keys_);
    }

private:
    [[nodiscard]] bool differs_when_open() const {
        const BoneKeys& closed = talking_.closed.bones[bone_];
        const BoneKeys& open = talking_.open.bones[bone_];
        if (closed.times == open.times) {
            return !std::equal(closed.poses.begin(), closed.poses.end(), open.poses.begin(), is_same_pose);
        }
        const auto differs = [&](float time) { return !is_same_pose(pose_at(closed, time), pose_at(open, time)); };
        return std::any_of(closed.times.begin(), closed.times.end(), differs) ||
               std::any_of(open.times.begin(), open.times.end(), differs);
    }

    [[nodiscard]] BonePose exact_at(double seconds) const {
        const double duration = talking_.closed.duration;
        const auto time = static_cast<float>(duration > 0 ? std::fmod(seconds, duration) : 0);
        const BonePose shut = pose_at(talking_.closed.bones[bone_], time);
        if (!moves_with_mouth_) {
            return shut;
        }
        return blend(shut, pose_at(talking_.open.bones[bone_], time),
                     opening_at(talking_.curve, talking_.variant, static_cast<float>(seconds)));
    }

    void add_loops(const Animation& clip, std::vector<Moment>& all) const {
        const double duration = talking_.closed.duration;
        for (int loop = 0; duration > 0 && loop * duration <= seconds_; ++loop) {
            all.push_back({loop * duration, true});
            for (const float time : clip.bones[bone_].times) {
                all.push_back({loop * duration + std::min<double>(time, duration)});
            }
        }
    }

    [[nodiscard]] std::vector<Moment> moments() const {
        constexpr double same_time = 1e-4;
        std::vector<Moment> all{{0}, {seconds_}};
        add_loops(talking_.closed, all);
        if (moves_with_mouth_) {
            add_loops(talking_.open, all);
            const std::size_t frames = talking_.curve.openings.size();
            for (std::size_t frame = 0; frame < frames; ++frame) {
                all.push_back({static_cast<double>(frame) / jaw_frames_per_second, frame + 1 == frames});
            }
        }
        std::erase_if(all, [&](const Moment& moment) { return moment.time > seconds_; });
        std::sort(all.begin(), all.end(), [](const Moment& a, const Moment& b) { return a.time < b.time; });
        std::vector<Moment> distinct;
        for (const Moment& moment : all) {
            if (distinct.empty() || moment.time - distinct.back().time > same_time) {
                distinct.push_back(moment);
            } else if (moment.may_jump) {
                distinct.back() = moment;
            }
        }
        return distinct;
    }

    /// Adds a key, after as many others as the way to it needs. A blend of two moving poses is no straight line.
    void lead_to(double time, const BonePose& pose, int halvings = 4) {
        constexpr double shortest_step = 1e-3;
        if (moves_with_mouth_ && !keys_.times.empty() && halvings > 0 && time - keys_.times.back() > shortest_step) {
            const double middle = (keys_.times.back() + time) / 2;
            if (const BonePose exact = exact_at(middle); !is_same_pose(exact, blend(keys_.poses.back(), pose, 0.5F))) {
                lead_to(middle, exact, halvings - 1);
                lead_to(time, pose, halvings - 1);
                return;
            }
        }
        if (keys_.times.empty() || static_cast<float>(time) > keys_.times.back()) {
            keys_.times.push_back(static_cast<float>(time));
            keys_.poses.push_back(pose);
        }
    }

    const Talking& talking_;
    std::size_t bone_;
    double seconds_;
    bool moves_with_mouth_; ///< Most bones don't, and then the closed clip's own keys are all that they need.
    BoneKeys keys_;
};

} // namespace

Animation bake(const Talking& talking, double seconds) {
    constexpr double values_in_key = 8;
    const std::size_t bones = std::min(talking.closed.bones.size(), talking.open.bones.size());
    const double loops = talking.closed.duration > 0 ? 1 + seconds / talking.closed.duration : 1;
    double keys = 0;
    for (std::size_t bone = 0; bone < bones; ++bone) {
        keys += loops * static_cast<double>(talking.closed.bones[bone].times.size() +
                                            talking.open.bones[bone].times.size()) +
                static_cast<double>(talking.curve.openings.size());
    }
    check_limit(static_cast<std::uint64_t>(std::min(keys * values_in_key, 1e18)), limits::gltf_values,
                "numbers in the line's clip");

    Animation baked{.duration = static_cast<float>(seconds)};
    std::uint64_t made = 0;
    for (std::size_t bone = 0; bone < bones; ++bone) {
        baked.bones.push_back(BoneBaker(talking, bone, seconds).bake());
        made += baked.bones.back().times.size();
        check_limit(made * static_cast<std::uint64_t>(values_in_key), limits::gltf_values,
                    "numbers in the line's clip");
    }
    return baked;
}

} // namespace troupe::evilengine
