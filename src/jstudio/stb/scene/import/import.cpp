#include "jstudio/pikmin2/pikmin2.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/scene/cast.hpp"
#include "jstudio/stb/scene/exchange.hpp"
#include "jstudio/stb/scene/import/refit.hpp"
#include "jstudio/stb/scene/timing.hpp"

#include <cmath>

namespace troupe::jstudio {
namespace {

/// A turn below this is the rounding of a trip through Blender.
constexpr double same_degrees = 0.002;

/// Where the target goes if nothing says how far ahead it lies.
constexpr double usual_distance = 100;

constexpr std::uint32_t placed_and_turned = 3;

/// Each component may stray by as much as keeps the whole within `tolerance`.
template <class Item>
Wanted wanted_vector(property::Id property, const std::vector<Item>& items, glm::dvec3 Item::*member,
                     double tolerance) {
    Wanted wanted{property, std::vector<std::vector<double>>(3), tolerance / 2};
    for (const Item& item : items) {
        for (int axis = 0; axis < 3; ++axis) {
            wanted.components[static_cast<std::size_t>(axis)].push_back((item.*member)[axis]);
        }
    }
    return wanted;
}

Wanted wanted_angle(property::Id property, const std::vector<View>& views, double View::*member, double tolerance) {
    Wanted wanted{property, std::vector<std::vector<double>>(1), tolerance / 2};
    std::transform(views.begin(), views.end(), std::back_inserter(wanted.components.front()),
                   [&](const View& view) { return view.*member; });
    return wanted;
}

/// JStudio's camera has +Y for its up, so one that looks straight down is tipped by a hair.
glm::dvec3 forward_of(const glm::dquat& rotation) {
    constexpr double least_tilt = 0.01;
    const glm::dvec3 forward = rotation * glm::dvec3(0, 0, -1);
    if (std::hypot(forward.x, forward.z) >= least_tilt / 2) {
        return forward;
    }
    return glm::normalize(rotation * glm::dvec3(0, forward.y < 0 ? least_tilt : -least_tilt, -1));
}

Object new_object(Kind kind, const std::string& name, std::vector<Paragraph> opening, std::size_t frames) {
    return {.kind = kind,
            .name = within(in_quotes(name), [&] { return make_name(name); }),
            .sequence = {{.code = Code::run, .paragraphs = std::move(opening)},
                         {Code::wait, static_cast<std::uint32_t>(frames)},
                         {Code::end}}};
}

Paragraph immediate(property::Id property, const std::vector<float>& values) {
    return {paragraph_type(property, Operation::immediate), to_words(values)};
}

std::set<std::string> actors_in(const Stb* stb) {
    std::set<std::string> found;
    if (stb != nullptr) {
        const std::vector<std::string> names = object_names(*stb);
        for_each_object(*stb, [&](std::size_t block, const Object& object) {
            if (object.kind == Kind::actor) {
                found.insert(names[block]);
            }
        });
    }
    return found;
}

class SceneImporter {
public:
    SceneImporter(const scene::Scene& scene, const Stb* base, Setting setting, double tolerance)
        : footage_(scene, setting), cast_(find_cast(footage_, actors_in(base))), is_new_(base == nullptr),
          stb_(is_new_ ? Stb{row_of(setting.game.value_or(Game::pikmin2)).newest_version} : *base),
          setting_(footage_.with_hold(std::move(setting))), game_(game_of(stb_, setting_)), tolerance_(tolerance) {}

    Imported run() {
        rehearse();
        const std::optional<std::size_t> old_camera = main_camera(stb_);
        const bool needs_camera = old_camera || (!footage_.is_export() && (is_new_ || cast_.actors.empty()));
        imported_.findings =
            check_settings(footage_, cast_, needs_camera, old_camera && !cuts_of(performance_, *old_camera).empty());
        add_findings(footage_.scene().findings);
        add_findings(footage_.findings());
        add_findings(check_range(footage_));
        compare_with_base();
        const std::size_t old_blocks = stb_.blocks.size();
        add_objects();
        if (stb_.blocks.size() > old_blocks) {
            rehearse();
        }

        Refitter refitter(stb_, game_, performance_, footage_.is_export());
        const std::vector<std::string> names = object_names(stb_);
        const std::map<std::string, std::size_t> nodes(cast_.actors.begin(), cast_.actors.end());
        const std::optional<std::size_t> camera = cast_.camera ? main_camera(stb_) : std::nullopt;
        for_each_object(stb_, [&](std::size_t block, const Object& object) {
            const auto node = has_marker(object, game_) ? nodes.find(names[block]) : nodes.end();
            const bool changed = block == camera ? refit_camera(refitter, block)
                                                 : node != nodes.end() && refit_actor(refitter, block, node->second);
            if (changed || block >= old_blocks) {
                imported_.changed.push_back(names[block]);
            }
        });
        imported_.keys = refitter.keys();
        imported_.stb = refitter.finish();
        return std::move(imported_);
    }

private:
    /// Plays the scene as it stands, and lets its frames run on through the whole footage.
    void rehearse() {
        performance_ = perform_locally(stb_, setting_);
        ticks_ = std::max(performance_.ticks, footage_.last_tick());
        while (performance_.frames.size() <= ticks_) {
            performance_.frames.push_back(performance_.frames.back() + 1);
        }
        check_limit(std::uint64_t{9} * ticks_ * cast_.actors.size(), limits::take_values, "values of actors");
    }

    void add_findings(const Findings& more) {
        imported_.findings.insert(imported_.findings.end(), more.begin(), more.end());
    }

    void compare_with_base() {
        const std::optional<JsonView> ticks = footage_.extra(extra::ticks);
        const std::optional<JsonView> cues = footage_.extra(extra::cues);
        if (is_new_ && cues && !cues->json().empty()) {
            add_findings({rules::no_base.at("", "it was exported from a scene with sounds, messages or commands, and "
                                                "the new scene has none of them")});
        }
        if (is_new_ || !ticks) {
            return;
        }
        refuse_z_up();
        if (ticks->as<std::uint32_t>() != performance_.ticks) {
            add_findings({rules::other_scene.at("", "it was exported from a scene of {} ticks, but the base has {}",
                                                ticks->as<std::uint32_t>(), performance_.ticks)});
        } else {
            add_findings(check_timing(footage_, stb_, performance_));
        }
    }

    /// With Blender's +Y Up off, whatever wasn't edited has made a quarter turn.
    void refuse_z_up() const {
        std::size_t same = 0;
        std::size_t turned = 0;
        const auto compare = [&](scene::Link node, std::size_t block, std::size_t slot) {
            const std::vector<Pose> poses = node ? footage_.poses(*node) : std::vector<Pose>{};
            for (std::size_t tick = 1; tick <= poses.size(); ++tick) {
                const auto old = [&](std::size_t axis) { return value_at(performance_, block, slot + axis, tick); };
                const auto is_old = [&](const glm::dvec3& at) {
                    return glm::distance(at, {old(0), old(1), old(2)}) < 1;
                };
                const bool stays = is_old(poses[tick - 1].position);
                const bool turns = is_old(footage_.position_from_z_up(poses[tick - 1]));
                same += stays && !turns ? 1 : 0;
                turned += turns && !stays ? 1 : 0;
            }
        };
        if (const std::optional<std::size_t> camera = main_camera(stb_)) {
            compare(cast_.camera, *camera, property::position_x);
            compare(cast_.target, *camera, property::target_x);
        }
        if (turned > same && turned > footage_.last_tick() / 4) {
            fail("{}", scene::z_up_advice);
        }
    }

    /// Blender starts with a camera, which nobody means to add unless they have animated it.
    [[nodiscard]] bool wants_new_camera() const {
        if (!cast_.camera || main_camera(stb_)) {
            return false;
        }
        const std::vector<Pose> poses = footage_.poses(*cast_.camera);
        const auto moved = [&](const Pose& pose) {
            return glm::distance(pose.position, poses.front().position) > tolerance_ ||
                   scene::degrees_between(pose.rotation, poses.front().rotation) > tolerance_;
        };
        return is_new_ || !footage_.is_export() || std::any_of(poses.begin(), poses.end(), moved);
    }

    void add_objects() {
        const std::size_t frames = performance_.frames[footage_.last_tick()];
        const std::vector<std::string> names = object_names(stb_);
        const std::set<std::string> known(names.begin(), names.end());
        if (wants_new_camera()) {
            const std::vector<Paragraph> opening{immediate(property::fov, {45}), immediate(property::roll, {0}),
                                                 immediate(property::position, {0, 0, 0}),
                                                 immediate(property::target, {0, 0, 0}),
                                                 immediate(property::near_far, {1, 12800})};
            stb_.blocks.emplace_back(new_object(Kind::camera, "camera", opening, frames));
        }
        for (const auto& [name, node] : cast_.actors) {
            const bool is_creature = game_ == Game::pikmin2 && name.starts_with('*');
            if (known.contains(name)) {
                continue;
            }
            if (!is_new_ && !is_creature) {
                imported_.findings.push_back(
                    rules::unused_node.at("", "the empty {} is not an actor of the scene, so it is left out{}",
                                          in_quotes(name), did_you_mean(name, names)));
                continue;
            }
            std::vector opening{immediate(property::translation, {0, 0, 0}), immediate(property::rotation, {0, 0, 0})};
            if (is_creature) {
                opening.push_back(id_paragraph(property::shape, placed_and_turned));
            }
            stb_.blocks.emplace_back(new_object(Kind::actor, name, opening, frames));
        }
    }

    /// The footage's pose for a tick. Null where an export has been cut short, so the old values stay.
    [[nodiscard]] const Pose* pose_on(const std::vector<Pose>& poses, std::size_t tick) const {
        const bool is_covered =
            !footage_.is_export() || is_new_ || (tick >= footage_.first_tick() && tick <= poses.size());
        return is_covered && !poses.empty() ? &poses[std::min(tick, poses.size()) - 1] : nullptr;
    }

    /// An export has the field of view twice, and either may have been edited.
    [[nodiscard]] std::vector<Pose> camera_poses(std::size_t block) const {
        if (cast_.carrier && footage_.animates(*cast_.camera, scene::Property::yfov)) {
            std::vector<Pose> own = footage_.poses(*cast_.camera);
            for (std::size_t tick = 1; tick <= own.size(); ++tick) {
                if (std::abs(own[tick - 1].fov - pose_of(view_at(performance_, block, tick)).fov) > tolerance_ / 2) {
                    return own;
                }
            }
        }
        return footage_.poses(*cast_.camera, cast_.carrier);
    }

    /// The empty that the camera looks at throughout, if there is one.
    [[nodiscard]] std::vector<Pose> find_aim(const std::vector<Pose>& eyes) const {
        for (const std::size_t node : cast_.aims) {
            std::vector<Pose> aim = footage_.poses(node);
            const auto looks_at = [&](const Pose& eye, const Pose& point) {
                const glm::dvec3 to = point.position - eye.position;
                return glm::length(to) > 10 * tolerance_ &&
                       glm::length(glm::normalize(to) - forward_of(eye.rotation)) < 1e-3;
            };
            if (std::equal(eyes.begin(), eyes.end(), aim.begin(), looks_at)) {
                return aim;
            }
        }
        return {};
    }

    /// The view that shows what Blender's camera shows, with as much as can be kept of the old one.
    [[nodiscard]] View view_from(const Pose& eye, const View& old, const Pose* aim, double last_roll) const {
        const Pose old_eye = pose_of(old);
        const double old_distance = glm::distance(old.target, old.position);
        View view{eye.position, eye.position + old.target - old.position, old.roll,
                  std::abs(eye.fov - old_eye.fov) < same_degrees ? old.fov : eye.fov};
        if (scene::degrees_between(eye.rotation, old_eye.rotation) > same_degrees ||
            (!footage_.is_export() && old_distance == 0)) {
            const double kept_distance = footage_.is_export() && old_distance > 1 ? old_distance : usual_distance;
            view.target =
                eye.position + forward_of(eye.rotation) *
                                   (aim != nullptr ? glm::distance(aim->position, eye.position) : kept_distance);
            view.roll = roll_of(view, eye.rotation, last_roll);
        } else if (aim != nullptr) {
            view.target = aim->position;
        }
        return view;
    }

    [[nodiscard]] std::vector<View> wanted_views(std::size_t block, const std::vector<Pose>& eyes) const {
        const std::vector<Pose> aims = find_aim(eyes);
        std::vector<View> views;
        bool eye_moved = false;
        for (std::size_t tick = 1; tick <= ticks_; ++tick) {
            const View old = view_at(performance_, block, tick);
            const Pose* eye = pose_on(eyes, tick);
            views.push_back(
                eye != nullptr ? view_from(*eye, old, pose_on(aims, tick), views.empty() ? old.roll : views.back().roll)
                               : old);
            eye_moved |=
                eye != nullptr && (glm::distance(eye->position, old.position) > tolerance_ / 2 ||
                                   scene::degrees_between(eye->rotation, pose_of(old).rotation) > same_degrees);
        }
        // Moving only the target's marker aims the camera at it.
        if (!eye_moved && cast_.target) {
            const std::vector<Pose> targets = footage_.poses(*cast_.target);
            for (std::size_t tick = 1; tick <= ticks_; ++tick) {
                const Pose* target = pose_on(targets, tick);
                views[tick - 1].target = target != nullptr ? target->position : views[tick - 1].target;
            }
        }
        return views;
    }

    /// The frames on which the poses jump and the old ones don't. Inside a hold no command can run, so there the
    /// curve itself has to make the jump.
    template <class Item, class OldAt>
    [[nodiscard]] std::set<std::uint64_t> new_cuts(const std::vector<Item>& items, OldAt old_at,
                                                   std::vector<std::size_t> ticks) const {
        std::vector<double> times;
        std::vector<Pose> poses;
        std::vector<Pose> old_poses;
        for (std::size_t tick = 1; tick <= items.size(); ++tick) {
            times.push_back(static_cast<double>(tick) / ticks_per_second);
            poses.push_back(pose_of(items[tick - 1]));
            old_poses.push_back(pose_of(old_at(tick)));
        }
        const std::vector<bool> jumps = find_jumps(poses, times);
        const std::vector<bool> old_jumps = find_jumps(old_poses, times);
        for (std::size_t i = 0; i < jumps.size(); ++i) {
            ticks.push_back(jumps[i] && !old_jumps[i] ? i + 1 : 0);
        }
        std::set<std::uint64_t> frames;
        for (const std::size_t tick : ticks) {
            if (tick > 1 && tick <= ticks_ && performance_.frames[tick] != performance_.frames[tick - 1]) {
                frames.insert(performance_.frames[tick]);
            }
        }
        return frames;
    }

    bool refit_camera(Refitter& refitter, std::size_t block) const {
        const std::vector<View> views = wanted_views(block, camera_poses(block));
        const auto old_at = [&](std::size_t tick) { return view_at(performance_, block, tick); };
        // With the target close by, a small slip of either end is a large turn.
        double tolerance = tolerance_;
        for (const View& view : views) {
            const double distance = glm::distance(view.position, view.target);
            tolerance = std::min(tolerance, std::max(distance * glm::radians(tolerance_), tolerance_ / 20));
        }
        return refitter.refit(block,
                              {wanted_angle(property::fov, views, &View::fov, tolerance_),
                               wanted_angle(property::roll, views, &View::roll, tolerance_),
                               wanted_vector(property::position, views, &View::position, tolerance),
                               wanted_vector(property::target, views, &View::target, tolerance)},
                              new_cuts(views, old_at, footage_.switches()));
    }

    bool refit_actor(Refitter& refitter, std::size_t block, std::size_t node) {
        constexpr double scale_share = 0.02;
        const auto old_at = [&](std::size_t tick) { return placement_at(performance_, block, tick); };
        const auto axes = [](const Pose& pose) {
            return glm::mat3_cast(pose.rotation) *
                   glm::dmat3(pose.scale.x, 0, 0, 0, pose.scale.y, 0, 0, 0, pose.scale.z);
        };
        const std::vector<Pose> poses = footage_.poses(node);
        std::vector<Placement> placements;
        for (std::size_t tick = 1; tick <= ticks_; ++tick) {
            Placement placement = old_at(tick);
            if (const Pose* pose = pose_on(poses, tick)) {
                placement.translation = pose->position;
                const glm::dmat3 change = axes(*pose) - axes(pose_of(placement));
                if (glm::length(change[0]) + glm::length(change[1]) + glm::length(change[2]) >
                    1e-4 * glm::length(pose->scale)) {
                    placement.rotation =
                        angles_of(pose->rotation, placements.empty() ? placement.rotation : placements.back().rotation);
                    placement.scale = pose->scale;
                }
            }
            placements.push_back(placement);
        }
        const bool changed =
            refitter.refit(block,
                           {wanted_vector(property::translation, placements, &Placement::translation, tolerance_),
                            wanted_vector(property::rotation, placements, &Placement::rotation, tolerance_),
                            wanted_vector(property::scale, placements, &Placement::scale, tolerance_ * scale_share)},
                           new_cuts(placements, old_at, {}));
        if (changed && game_ == Game::pikmin2) {
            check_placement(block);
        }
        return changed;
    }

    void check_placement(std::size_t block) {
        const Object& actor = object_at(stb_, block);
        const auto places = [&](const Event& event) {
            const std::uint32_t placement =
                event.block == block && event.property() == property::shape ? word_of(*event.paragraph) : 0;
            return placement >= 1 && placement <= placed_and_turned;
        };
        if (pikmin2::role_of(actor) == pikmin2::Role::creature &&
            std::none_of(performance_.events.begin(), performance_.events.end(), places)) {
            imported_.findings.push_back(rules::not_placed.at(
                block_pointer(stb_, block),
                "{} has moved, but the scene doesn't place it, so the game leaves it where it stands",
                in_quotes(text_of(actor.name))));
        }
    }

    Footage footage_;
    Cast cast_;
    bool is_new_;
    Stb stb_;
    Setting setting_;
    Game game_;
    double tolerance_;
    Performance performance_;
    std::size_t ticks_ = 0;
    Imported imported_;
};

} // namespace

Imported from_scene(const scene::Scene& scene, const Stb* base, const Setting& setting, double tolerance) {
    return SceneImporter(scene, base, setting, tolerance).run();
}

} // namespace troupe::jstudio
