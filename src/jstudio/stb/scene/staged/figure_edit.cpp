#include "jstudio/stb/scene/staged/figure_edit.hpp"

#include "jstudio/j3d/rig.hpp"

#include <cmath>

namespace troupe::jstudio {
namespace {

using pikmin2::Body;
using pikmin2::Mode;

bool is_still(const FigureFootage& seen, std::size_t index) {
    const Pose& now = seen.places[index];
    const Pose& before = seen.places[index - 1];
    const auto is_same = [](const glm::dmat4& a, const glm::dmat4& b) {
        return glm::length(a[0] - b[0]) + glm::length(a[1] - b[1]) + glm::length(a[3] - b[3]) < 1e-5;
    };
    return glm::distance(now.position, before.position) + scene::degrees_between(now.rotation, before.rotation) <
               1e-4 &&
           std::equal(seen.joints[index].begin(), seen.joints[index].end(), seen.joints[index - 1].begin(), is_same);
}

/// As much of a rotation as this kind of body can be given.
glm::dvec3 angles_for(Body body, const glm::dquat& rotation, const glm::dvec3& old, const glm::dvec3& before) {
    if (body != Body::walker) {
        return body == Body::prop ? angles_of(rotation, before) : old;
    }
    const double yaw = glm::degrees(2 * std::atan2(rotation.y, rotation.w));
    return {0, before.y + std::remainder(yaw - before.y, 360.0), 0};
}

bool can_follow(Mode mode, const glm::dvec3& move, bool turns, double margin) {
    if (mode == Mode::none || mode == Mode::origin) {
        return glm::length(move) <= margin && !turns;
    }
    return mode == Mode::position_and_yaw || (!turns && (mode == Mode::position || std::abs(move.y) <= margin));
}

bool is_nearly_same(const j3d::JointPoses& a, const j3d::JointPoses& b) {
    return std::equal(a.begin(), a.end(), b.begin(), [](const j3d::Local& x, const j3d::Local& y) {
        return glm::distance(x.rotation, y.rotation) < 0.02F && glm::distance(x.translation, y.translation) < 0.005F &&
               glm::distance(x.scale, y.scale) < 5e-4F;
    });
}

} // namespace

FigureFootage footage_of(const Footage& footage, std::size_t node, const j3d::Skeleton& skeleton,
                         std::size_t exported_ticks) {
    check_limit(std::uint64_t{footage.last_tick()} * skeleton.joints.size(), limits::body_elements, "poses of joints");
    const j3d::RigReader reader(footage.scene(), node, skeleton);
    FigureFootage seen{footage.first_tick(), footage.poses(node), {}, reader.extra_bones()};
    for (std::size_t tick = 1; tick <= seen.places.size(); ++tick) {
        seen.joints.push_back(reader.matrices([&](std::size_t bone) { return footage.local(bone, tick); }));
    }
    while (seen.places.size() > std::max<std::size_t>(exported_ticks, 1) && is_still(seen, seen.places.size() - 1)) {
        seen.places.pop_back();
        seen.joints.pop_back();
    }
    return seen;
}

FigureEdit find_edit(const FigureFootage& seen, const pikmin2::Figure& figure, std::span<const pikmin2::Moment> moments,
                     const pikmin2::Acting& acting, double tolerance) {
    const double margin = tolerance / 2;
    FigureEdit edit{.poses = acting.poses};
    for (std::size_t i = 0; i < moments.size(); ++i) {
        const Placement& old = moments[i].place;
        Placement& place = edit.places.emplace_back(old);
        if (!moments[i].is_shown || i + 1 < seen.first_tick || i >= seen.places.size()) {
            continue;
        }
        const Pose& now = seen.places[i];
        const glm::dvec3 move = now.position - old.translation;
        glm::dquat left_over(1, 0, 0, 0);
        if (scene::degrees_between(now.rotation, pose_of(old).rotation) > margin) {
            place.rotation =
                angles_for(figure.body, now.rotation, old.rotation, edit.places[i > 0 ? i - 1 : 0].rotation);
            left_over = glm::conjugate(pose_of(place).rotation) * now.rotation;
        }
        const bool turns = scene::degrees_between(pose_of(place).rotation, pose_of(old).rotation) > margin;
        place.translation = glm::length(move) > margin ? now.position : old.translation;
        edit.has_moved |= turns || glm::length(move) > margin;
        edit.needs_placing |= !can_follow(moments[i].mode, move, turns, margin);

        const glm::dmat4 rest = glm::scale(glm::mat4_cast(left_over), now.scale / old.scale);
        std::vector<glm::dmat4> joints = seen.joints[i];
        std::transform(joints.begin(), joints.end(), joints.begin(),
                       [&](const glm::dmat4& joint) { return rest * joint; });
        edit.poses[i] = j3d::solve_pose(figure.skeleton, joints, acting.poses[i], edit.poses[i > 0 ? i - 1 : 0]);
    }
    return edit;
}

std::vector<Wanted> wanted_values(const FigureEdit& edit, Body body, std::span<const pikmin2::Moment> moments,
                                  const Performance& performance, std::size_t block, double tolerance) {
    std::vector<Wanted> wanted{{property::translation, std::vector<std::vector<double>>(3), tolerance / 2},
                               {property::rotation, std::vector<std::vector<double>>(3), tolerance / 2}};
    for (std::size_t tick = 1; tick <= moments.size(); ++tick) {
        // A prop shows each tick's values one tick early.
        const std::size_t shown = body == Body::prop ? std::max<std::size_t>(tick, 2) - 2 : tick - 1;
        const Placement& place = edit.places[shown];
        const Mode mode = edit.needs_placing ? Mode::position_and_yaw : moments[shown].mode;
        Placement values = placement_at(performance, block, tick);
        if (moments[shown].is_shown && mode != Mode::none && mode != Mode::origin) {
            values.translation = {place.translation.x,
                                  mode == Mode::on_ground ? values.translation.y : place.translation.y,
                                  place.translation.z};
        }
        if (moments[shown].is_shown && mode == Mode::position_and_yaw && body != Body::vessel) {
            values.rotation = body == Body::prop ? place.rotation
                                                 : glm::dvec3(values.rotation.x, place.rotation.y, values.rotation.z);
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            wanted[0].components[axis].push_back(values.translation[static_cast<int>(axis)]);
            wanted[1].components[axis].push_back(values.rotation[static_cast<int>(axis)]);
        }
    }
    return wanted;
}

j3d::Clip clip_for(const FigureEdit& edit, const pikmin2::Stint& stint, Body body, const j3d::Clip* old) {
    const std::span shown = std::span(edit.poses).subspan(stint.first_tick - 1, stint.last_tick - stint.first_tick + 1);
    const std::size_t joints = shown.front().size();
    const std::size_t old_last = old != nullptr ? pikmin2::last_frame_of(*old, body) : 0;
    std::vector<j3d::JointPoses> frames;
    for (std::size_t frame = 0; frame <= std::max(old_last, stint.first_frame + shown.size() - 1); ++frame) {
        if (frame >= stint.first_frame && frame - stint.first_frame < shown.size()) {
            frames.push_back(shown[frame - stint.first_frame]);
        } else {
            frames.push_back(old != nullptr ? old->pose(static_cast<float>(std::min(frame, old_last)), joints)
                                            : shown.front());
        }
    }
    // The game never shows frame 0. Other programs do, so there it follows an edit of frame 1.
    const j3d::JointPoses second = old != nullptr ? old->pose(1, joints) : frames[1];
    for (std::size_t joint = 0; joint < joints; ++joint) {
        frames[0][joint] = frames[1][joint] != second[joint] ? frames[1][joint] : frames[0][joint];
    }
    for (const j3d::JointPoses end = frames.back();
         frames.size() > std::max<std::size_t>(old_last, 1) + 1 && is_nearly_same(frames[frames.size() - 2], end);) {
        frames.pop_back();
    }
    return j3d::fit_clip(frames, frames.size() - (body == Body::prop ? 1 : 0), old);
}

} // namespace troupe::jstudio
