#include "oni/motion/retarget.hpp"

#include "oni/motion/derived.hpp"
#include "oni/rules.hpp"
#include "oni/templates/fields_json.hpp"
#include "scene/retarget/retarget.hpp"

namespace troupe::oni {
namespace {

namespace role = scene::role;
static_assert(role::count == character_bones);

/// In lengths of a leg. Bodies differ, so a foot that is nearer to the floor than this counts as standing on it.
constexpr float floor_slack = 0.06F;

/// A foot steps when it comes down to the first height, after it was above the second.
constexpr float foot_down = 0.02F;
constexpr float foot_up = 0.045F;

/// The body, posed by how its parts have turned from the T-pose.
class Mannequin {
public:
    explicit Mannequin(const Body& body) : body_(body) {
        if (body.bones.size() != character_bones) {
            fail("the body has {}, but a clip can go only on a character of 19", counted(body.bones.size(), "bone"));
        }
        std::vector<BonePose> world(character_bones);
        pose(body, {}, t_pose(character_bones), world);
        for (const BonePose& bone : world) {
            rest_.push_back(to_glm(bone.rotation));
        }
        for (const std::size_t limb : role::limbs) {
            for (const std::size_t bone : {limb, limb + 1}) {
                const glm::vec3 along = rest_[bone] * to_glm(body.bones[bone + 1].translation);
                rest_[bone] =
                    glm::quat(unit_or(along, scene::limb_direction(limb)), scene::limb_direction(limb)) * rest_[bone];
                leg += limb < role::spine ? glm::length(along) / 2 : 0;
            }
        }
        if (!std::isnormal(leg)) {
            fail("the body's legs have no length");
        }
    }

    struct Posed {
        std::vector<glm::quat> rotations;
        glm::vec3 root{};
        std::array<float, 2> soles{}; ///< The lowest point of each foot.
        float lowest = 0;

        [[nodiscard]] float sole() const { return std::min(soles[0], soles[1]); }
    };

    [[nodiscard]] Posed posed(const scene::HumanPose& human) const {
        Posed result;
        for (std::size_t bone = 0; bone < character_bones; ++bone) {
            result.rotations.push_back(human.turns.at(bone) * rest_[bone]);
        }
        const glm::vec3 waist =
            (to_glm(body_.bones[role::left_thigh].translation) + to_glm(body_.bones[role::right_thigh].translation)) /
            2.0F;
        const glm::vec3 pelvis = human.waist * leg - result.rotations[0] * waist;
        result.root = pelvis - to_glm(body_.bones[0].translation);

        std::vector<glm::vec3> places(character_bones, pelvis);
        std::vector<float> lows(character_bones);
        for (const std::size_t index : body_.order) {
            const Bone& bone = body_.bones[index];
            places[index] =
                index == 0 ? pelvis : places[bone.parent] + result.rotations[bone.parent] * to_glm(bone.translation);
            const glm::vec3 up = glm::conjugate(result.rotations[index]) * glm::vec3(0, 1, 0);
            float low = 0;
            for (const Vec3& point : bone.geometry.points) {
                low = std::min(low, up.x * point[0] + up.y * point[1] + up.z * point[2]);
            }
            lows[index] = places[index].y + low;
        }
        result.soles = {lows[role::left_foot], lows[role::right_foot]};
        result.lowest = *std::min_element(lows.begin(), lows.end());
        return result;
    }

    float leg = 0;

private:
    const Body& body_;
    std::vector<glm::quat> rest_;
};

float pose_distance(const scene::HumanPose& a, const scene::HumanPose& b) {
    float degrees = 0;
    for (std::size_t bone = 0; bone < character_bones; ++bone) {
        degrees = std::max(degrees, scene::degrees_between(a.turns.at(bone), b.turns.at(bone)));
    }
    return degrees;
}

/// Where the soles are for much of the whole clip, unless the skeleton's rest pose shows better.
float find_floor(const Mannequin& mannequin, const scene::PoseReader& reader, double first, double last) {
    constexpr std::size_t samples = 120;
    std::vector<float> soles;
    for (std::size_t i = 0; i <= samples; ++i) {
        soles.push_back(mannequin.posed(reader.at(first + (last - first) * static_cast<double>(i) / samples)).sole());
    }
    std::sort(soles.begin(), soles.end());
    const float usual = soles[samples / 5];
    const std::optional<float> height = reader.standing_height();
    if (!height) {
        return usual;
    }
    scene::HumanPose standing{.waist = {0, *height, 0}};
    standing.turns.fill(glm::quat(1, 0, 0, 0));
    const float rest = mannequin.posed(standing).sole();
    // A foot without toes dips under the floor when the person is on tiptoe. Much lower, the clip has another floor.
    const float rise = (usual - rest) / mannequin.leg;
    return rise > 6 * floor_slack || (rise < 0 && rise > -4 * floor_slack) ? rest : usual;
}

/// Moves a pose up or down, so that a body near the floor is on it, and nothing is under it.
void ground(Mannequin::Posed& posed, float floor, float leg) {
    const float slack = floor_slack * leg;
    const float clearance = posed.lowest - floor;
    const float wanted = std::clamp(2 * (clearance - slack), 0.0F, std::max(clearance, 0.0F));
    const float lift = wanted - posed.lowest;
    posed.root.y += lift;
    posed.soles = {posed.soles[0] + lift, posed.soles[1] + lift};
}

Json find_footsteps(std::span<const Mannequin::Posed> frames, float leg, bool is_loop) {
    constexpr std::size_t most_stored = 255;
    Json steps = Json::array();
    std::array<bool, 2> is_up{};
    // A loop is walked twice, since a foot may come down just after its start.
    for (std::size_t i = is_loop ? 0 : frames.size(); i < 2 * frames.size(); ++i) {
        for (std::size_t foot = 0; foot < is_up.size(); ++foot) {
            const float height = frames[i % frames.size()].soles.at(foot) / leg;
            if (is_up.at(foot) && height < foot_down && i >= frames.size() && steps.size() < most_stored) {
                steps.push_back({{"frame", i - frames.size()}, {"foot", foot + 1}});
            }
            is_up.at(foot) = height > (is_up.at(foot) ? foot_down : foot_up);
        }
    }
    return steps;
}

std::vector<scene::HumanPose> read_poses(const scene::PoseReader& reader, double first, double last,
                                         const RetargetSettings& settings) {
    const double start = first + settings.start.value_or(0);
    const double end = settings.end ? std::min(first + *settings.end, last) : last;
    if (start > end) {
        fail_usage("--start must come before --end, and before the end of the clip, which is {:.2f} s long",
                   last - first);
    }
    const double span = std::round((end - start) * frame_rate);
    if (span + 1 >= std::numeric_limits<std::uint16_t>::max()) {
        fail("it is {:.0f} s long, which is too long for one animation. Take a part of it with --start and --end",
             end - start);
    }
    const glm::quat turn = glm::angleAxis(glm::radians(settings.turn), glm::vec3(0, 1, 0));
    std::vector<scene::HumanPose> poses;
    for (int frame = 0; frame <= span; ++frame) {
        scene::HumanPose& human = poses.emplace_back(reader.at(start + static_cast<double>(frame) / frame_rate));
        human.waist = turn * human.waist;
        for (glm::quat& part : human.turns) {
            part = turn * part;
        }
    }
    return poses;
}

/// The time from a clip's first key to its second.
double first_step(const scene::Clip& clip) {
    const auto track = std::max_element(clip.tracks.begin(), clip.tracks.end(),
                                        [](const auto& a, const auto& b) { return a.times.size() < b.times.size(); });
    return track != clip.tracks.end() && track->times.size() > 2 ? track->times[1] - track->times[0] : 0;
}

Findings judge_start(const scene::PoseReader& reader, double first, double step, const RetargetSettings& settings) {
    constexpr float jump = 45;
    constexpr float sideways = 75;
    constexpr double longest_step = 0.05;
    const double start = first + settings.start.value_or(0);
    const scene::HumanPose second = reader.at(start + std::min(step, longest_step));
    Findings findings;
    if (!settings.start && step < longest_step && pose_distance(reader.at(start), second) > jump &&
        pose_distance(second, reader.at(start + 2 * step)) < jump / 2) {
        findings.push_back(rules::first_pose.in({},
                                                "its first frame is very different from the next, as when motion "
                                                "capture starts with a T-pose. --start {:.3f} leaves that frame out",
                                                std::ceil(step * 1000) / 1000));
    }
    const glm::vec3 left = second.turns[role::hips] * glm::vec3(1, 0, 0);
    if (const float heading = glm::degrees(std::atan2(-left.z, left.x));
        std::abs(heading) > sideways && settings.turn == 0) {
        findings.push_back(
            rules::faces_away.in({}, "it does not face forward at its start. With --turn {:.0f} it does", -heading));
    }
    return findings;
}

} // namespace

Findings retarget(Instance& tram, const Body& body, const scene::Scene& scene, const scene::Clip& clip,
                  const scene::Roles& nodes, const RetargetSettings& settings) {
    constexpr double first_frame_slack = 0.1; // Blender's clips start on frame 1, and mean frame 0.
    constexpr float same_pose = 0.5F;
    const Mannequin mannequin(body);
    const scene::PoseReader reader(scene, clip, nodes);
    const double first = scene::start_time(clip) < first_frame_slack ? 0 : scene::start_time(clip);
    const double last = scene::end_time(clip);
    const std::vector<scene::HumanPose> poses = read_poses(reader, first, last, settings);
    Findings findings = judge_start(reader, first, first_step(clip), settings);

    const float floor = find_floor(mannequin, reader, first, last);
    std::vector<Mannequin::Posed> frames;
    Performance performance{std::vector<std::vector<glm::quat>>(character_bones)};
    for (const scene::HumanPose& human : poses) {
        ground(frames.emplace_back(mannequin.posed(human)), floor, mannequin.leg);
        performance.root.push_back(frames.back().root * (settings.in_place ? glm::vec3(0, 1, 0) : glm::vec3(1)));
    }
    // A loop ends on its first pose, which the game would show twice.
    const bool is_loop = poses.size() > 1 && pose_distance(poses.front(), poses.back()) < same_pose;
    if (is_loop) {
        frames.pop_back();
    } else {
        performance.root.push_back(2.0F * performance.root.back() -
                                   performance.root[poses.size() > 1 ? poses.size() - 2 : 0]);
    }
    for (const Mannequin::Posed& frame : frames) {
        for (std::size_t bone = 0; bone < character_bones; ++bone) {
            performance.world[bone].push_back(frame.rotations[bone]);
        }
    }

    float tolerance = settings.tolerance;
    import_performance(tram, performance, tolerance);
    if (tolerance != settings.tolerance) {
        findings.push_back(rules::fewer_keys.in(
            {}, "it is long, so troupe kept fewer keys. Bones may be up to {:.1f} degrees off", tolerance));
    }
    set_fields(tram, Json{{"footsteps", find_footsteps(frames, mannequin.leg, is_loop)}});
    recompute_derived(tram, body);
    return findings;
}

} // namespace troupe::oni
