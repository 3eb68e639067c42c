#include "core/text/text.hpp"
#include "jstudio/player/origin.hpp"
#include "jstudio/player/script.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/scene/exchange.hpp"
#include "jstudio/stb/scene/timing.hpp"

#include <fmt/format.h>

#include <set>

namespace troupe::jstudio {
namespace {

constexpr std::array picture_size{640, 480};

/// Poses with their times, ready to become tracks.
struct Keys {
    std::vector<float> times;
    std::vector<Pose> poses;

    void add(double tick, Pose pose) {
        if (!poses.empty() && glm::dot(poses.back().rotation, pose.rotation) < 0) {
            pose.rotation = -pose.rotation;
        }
        times.push_back(static_cast<float>(tick / ticks_per_second));
        poses.push_back(pose);
    }
};

std::vector<float> components_of(const Pose& pose, scene::Property property) {
    const glm::vec3 vector(property == scene::Property::scale ? pose.scale : pose.position);
    const glm::quat rotation(pose.rotation);
    if (property == scene::Property::yfov) {
        return {static_cast<float>(glm::radians(pose.fov))};
    }
    if (property == scene::Property::rotation) {
        return {rotation.x, rotation.y, rotation.z, rotation.w};
    }
    return {vector.x, vector.y, vector.z};
}

/// Blender's custom properties hold 32-bit integers, so a larger one goes as text.
Json extra_value(const CueValue& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value)) {
        return std::in_range<std::int32_t>(*number) ? Json(*number) : Json(std::to_string(*number));
    }
    if (const auto* number = std::get_if<float>(&value)) {
        return std::isfinite(*number) ? Json(*number) : Json("");
    }
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? *text : "";
}

class SceneBuilder {
public:
    SceneBuilder(const Stb& stb, const Setting& setting)
        : stb_(stb), setting_(setting), performance_(perform_locally(stb, setting)),
          origin_(origin_for(stb, setting).value_or(Origin{})), names_(object_names(stb)) {}

    Exported build() {
        scene_.name = "cutscene";
        scene_.clips.push_back({.name = clip_name});
        if (const std::optional<std::size_t> camera = main_camera(stb_)) {
            add_camera(*camera);
        }
        for_each_object(stb_, [&](std::size_t block, const Object& object) {
            if (has_marker(object, game_of(stb_, setting_))) {
                add_actor(block);
            }
        });
        add_extras();
        for (Finding& finding : performance_.findings) {
            finding.fix = finding.code == rules::value_limit.code ? "Export a scene with fewer objects." : finding.fix;
        }
        return {std::move(scene_), performance_.findings};
    }

private:
    /// A key a tick. Two more just before a cut keep any player from blending across it.
    template <class PoseAt>
    [[nodiscard]] Keys sample(const std::vector<std::uint64_t>& frames, const std::vector<std::size_t>& ticks,
                              PoseAt pose_at) const {
        constexpr double cut_ticks = 0.04;
        std::set<std::size_t> cut_at(ticks.begin(), ticks.end());
        for (const std::uint64_t frame : frames) {
            cut_at.insert(performance_.tick_of(frame));
        }
        Keys keys;
        for (std::size_t tick = 1; tick <= performance_.ticks; ++tick) {
            const Pose pose = pose_at(tick);
            if (tick > 1 && cut_at.contains(tick)) {
                keys.add(static_cast<double>(tick) - 2 * cut_ticks, keys.poses.back());
                keys.add(static_cast<double>(tick) - cut_ticks, pose);
            }
            keys.add(static_cast<double>(tick), pose);
        }
        return keys;
    }

    std::size_t add_node(const std::string& name, const Keys& keys, Json extras) {
        const Pose& first = keys.poses.front();
        scene_.nodes.push_back({.name = name,
                                .local = {glm::vec3(first.position), glm::quat(first.rotation), glm::vec3(first.scale)},
                                .extras = std::move(extras)});
        return scene_.nodes.size() - 1;
    }

    void add_track(std::size_t node, scene::Property property, const Keys& keys, bool even_if_still) {
        scene::Track track{.node = node, .property = property, .times = keys.times};
        const std::vector<float> first = components_of(keys.poses.front(), property);
        bool moves = false;
        for (const Pose& pose : keys.poses) {
            const std::vector<float> value = components_of(pose, property);
            track.values.insert(track.values.end(), value.begin(), value.end());
            moves |= value != first;
        }
        if (moves || even_if_still) {
            scene_.clips.front().tracks.push_back(std::move(track));
        }
    }

    void add_camera(std::size_t block) {
        const std::string& name = names_[block];
        const Pose origin = pose_of(origin_);
        const std::vector<std::uint64_t> cuts = restarts(performance_, block, property::position_x, property::fov);
        const std::vector<std::size_t> jumps = jumps_in_curves(performance_, block);
        const auto view = [&](std::size_t tick) { return view_at(performance_, block, tick); };

        const Keys eye = sample(cuts, jumps, [&](std::size_t tick) { return origin * pose_of(view(tick)); });
        const std::size_t node = add_node(name, eye, {{extra::object, name}, {extra::role, "camera"}});
        scene_.nodes[node].camera = 0;
        const auto znear =
            static_cast<float>(std::clamp(value_at(performance_, block, property::near_plane, 1), 0.001, 1e6));
        scene_.cameras.push_back(
            {.name = name,
             .yfov = components_of(eye.poses.front(), scene::Property::yfov).front(),
             .aspect = static_cast<float>(picture_size[0]) / picture_size[1],
             .znear = znear,
             .zfar = std::max(static_cast<float>(value_at(performance_, block, property::far_plane, 1)), 2 * znear)});
        for (const auto property : {scene::Property::translation, scene::Property::rotation, scene::Property::yfov}) {
            add_track(node, property, eye, true);
        }

        const Keys target =
            sample(cuts, jumps, [&](std::size_t tick) { return Pose{(origin * Pose{view(tick).target}).position}; });
        add_track(add_node(name + ".target", target, {{extra::object, name}, {extra::role, "target"}}),
                  scene::Property::translation, target, true);

        const Keys fov = sample(cuts, jumps, [&](std::size_t tick) { return Pose{{pose_of(view(tick)).fov, 0, 0}}; });
        add_track(add_node(name + ".fov", fov, {{extra::fov_of, name}, {extra::role, "fov"}}),
                  scene::Property::translation, fov, true);
    }

    void add_actor(std::size_t block) {
        const Pose origin = pose_of(origin_);
        const Keys keys =
            sample(restarts(performance_, block, property::translation_x, property::scale), {},
                   [&](std::size_t tick) { return origin * pose_of(placement_at(performance_, block, tick)); });
        const std::size_t node =
            add_node(names_[block], keys, {{extra::object, names_[block]}, {extra::role, "actor"}});
        for (const auto property : {scene::Property::translation, scene::Property::rotation, scene::Property::scale}) {
            add_track(node, property, keys, false);
        }
    }

    void add_extras() {
        Json cues = Json::array();
        for (const Cue& cue : cues_of(stb_, setting_, performance_)) {
            cues.push_back({{"tick", cue.tick},
                            {"target", cue.target},
                            {"kind", cue.kind},
                            {"value", extra_value(cue.value)},
                            {"text", cue.text}});
        }
        Json markers = Json::array();
        for (const auto& [tick, name] : markers_of(stb_, performance_)) {
            markers.push_back({{"frame", tick}, {"name", name}});
        }
        scene_.extras = {{extra::version, 1},
                         {extra::ticks, performance_.ticks},
                         {extra::hold, setting_.hold.value_or(usual_hold)},
                         {extra::origin, numbers_of(origin_)},
                         {extra::fps, ticks_per_second},
                         {extra::frame_start, 1},
                         {extra::frame_end, performance_.ticks},
                         {extra::resolution, picture_size},
                         {extra::markers, std::move(markers)},
                         {extra::cues, std::move(cues)}};
    }

    const Stb& stb_;
    const Setting& setting_;
    Performance performance_;
    Origin origin_;
    std::vector<std::string> names_;
    scene::Scene scene_;
};

} // namespace

Exported to_scene(const Stb& stb, const Setting& setting) {
    return SceneBuilder(stb, setting).build();
}

void add_stage(scene::Scene& scene, scene::Scene stage, const std::string& name) {
    stage.clips.clear();
    stage.cameras.clear();
    for (scene::Node& node : stage.nodes) {
        node.camera.reset();
        node.extras = {};
        node.parent = node.parent.value_or(stage.nodes.size());
    }
    stage.nodes.push_back({.name = name, .extras = {{extra::role, "stage"}}});
    scene::append(scene, std::move(stage));
}

} // namespace troupe::jstudio
