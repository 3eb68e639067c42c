#include "jstudio/stb/scene/import/footage.hpp"

#include "jstudio/rules.hpp"
#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/scene/exchange.hpp"

#include <cmath>
#include <set>

namespace troupe::jstudio {
namespace {

/// Times this close are one and the same, but for the rounding of floats.
constexpr double same_time = 2e-4;

/// Far past any game's world, and well short of what overflows a float.
constexpr double farthest = 1e15;

} // namespace

/// A node with its ancestors, as a scene of its own, so that sampling it costs nothing for the rest.
class Footage::Rig {
public:
    Rig(const Footage& footage, std::size_t node) : name_(footage.scene_.nodes[node].name) {
        const scene::Scene& whole = footage.scene_;
        if (const scene::Link camera = whole.nodes[node].camera) {
            yfov_ = whole.cameras[*camera].yfov;
        }
        for (scene::Link at = node; at; at = whole.nodes[*at].parent) {
            const std::size_t place = chain_.nodes.size();
            check_limit(place, limits::nesting, "levels of parents");
            chain_.nodes.push_back({.parent = whole.nodes[*at].parent ? scene::Link(place + 1) : std::nullopt,
                                    .local = whole.nodes[*at].local});
            for (const scene::Track* track : footage.tracks_[*at]) {
                clip_.tracks.push_back(*track);
                clip_.tracks.back().node = place;
            }
        }
    }

    void add_times(std::vector<double>& times) const {
        for (const scene::Track& track : clip_.tracks) {
            times.insert(times.end(), track.times.begin(), track.times.end());
        }
        std::sort(times.begin(), times.end());
        times.erase(std::unique(times.begin(), times.end(), [](double a, double b) { return b - a < same_time; }),
                    times.end());
    }

    [[nodiscard]] Pose at(double seconds) const {
        const scene::Transform world = scene::to_transform(scene::world_matrices(chain_, clip_, seconds).front());
        Pose pose{world.translation, glm::normalize(glm::dquat(world.rotation)), world.scale,
                  glm::degrees(double{yfov_})};
        for (const scene::Track& track : clip_.tracks) {
            if (track.node == 0 && track.property == scene::Property::yfov) {
                pose.fov = glm::degrees(double{scene::sample(track, seconds).front()});
            }
        }
        if (!(glm::length(pose.position) + glm::length(pose.scale) + glm::length(pose.rotation) + std::abs(pose.fov) <
              farthest)) {
            fail("{} has no usable position at {:.3f} seconds", in_quotes(name_), seconds);
        }
        return pose;
    }

private:
    std::string name_;
    scene::Scene chain_;
    scene::Clip clip_;
    float yfov_ = 0;
};

Footage::Footage(const scene::Scene& scene, const Setting& setting) : scene_(scene), tracks_(scene.nodes.size()) {
    choose_tracks();
    const std::optional<JsonView> version = extra(extra::version);
    is_export_ = version.has_value();
    if (version && version->as<int>() > staged_version) {
        version->fail("this export needs a newer troupe");
    }
    Origin& origin = origin_ = setting.origin.value_or(Origin{});
    if (const std::optional<JsonView> stored = extra(extra::origin)) {
        const auto [x, y, z, yaw] = stored->as<std::array<float, 4>>();
        origin = {x, y, z, yaw};
    }
    if (!(std::abs(origin.x) + std::abs(origin.y) + std::abs(origin.z) + std::abs(origin.yaw) < farthest)) {
        fail("the origin is too far away, or is not a number");
    }
    to_local_ = inverse(pose_of(origin));
    find_range();
    check_limit(last_tick_, setting.max_ticks, "ticks of animation");
}

/// Blender keeps the imported action in a muted track, and exports it too. So it counts only where there is no other.
void Footage::choose_tracks() {
    std::vector<const scene::Clip*> clips;
    std::transform(scene_.clips.begin(), scene_.clips.end(), std::back_inserter(clips),
                   [](const auto& clip) { return &clip; });
    const auto imported = std::stable_partition(clips.begin(), clips.end(),
                                                [](const scene::Clip* clip) { return clip->name != clip_name; });
    std::set<std::size_t> replaced;
    for (auto clip = clips.begin(); clip != clips.end(); ++clip) {
        scene::Link unused;
        for (const scene::Track& track : (*clip)->tracks) {
            const bool is_lens = track.property == scene::Property::yfov;
            if (track.property == scene::Property::weights) {
                continue;
            }
            if (animates(track.node, track.property) ||
                (clip >= imported && !is_lens && replaced.contains(track.node))) {
                unused = track.node;
                continue;
            }
            tracks_[track.node].push_back(&track);
            if (clip < imported && !is_lens && is_plain_blender()) {
                replaced.insert(track.node);
            }
        }
        if (unused && clip < imported) {
            findings_.push_back(rules::unused_action.at("", "{} has more than one action, and {} is left out",
                                                        in_quotes(scene_.nodes[*unused].name),
                                                        in_quotes((*clip)->name)));
        }
    }
}

glm::dvec3 Footage::position_from_z_up(const Pose& pose) const {
    const glm::vec3 in_world((inverse(to_local_) * pose).position);
    return (to_local_ * Pose{scene::from_z_up(in_world)}).position;
}

double Footage::fps() const {
    const std::optional<JsonView> rate = extra(extra::fps);
    if (rate && !(rate->as<float>() >= 0.01F)) {
        rate->fail("expected a frame rate above 0");
    }
    return rate ? rate->as<float>() : ticks_per_second;
}

Setting Footage::with_hold(Setting setting) const {
    if (const std::optional<JsonView> hold = extra(extra::hold)) {
        setting.hold = hold->as<std::uint32_t>();
    }
    return setting;
}

void Footage::find_range() {
    double first = std::numeric_limits<double>::max();
    double last = 0;
    for (const scene::Clip& clip : scene_.clips) {
        first = clip.tracks.empty() ? first : std::min<double>(first, scene::start_time(clip));
        last = std::max<double>(last, scene::end_time(clip));
    }
    const auto frame_time = [&](const char* key) { return JsonView(scene_.extras)[key].as<int>() / fps(); };
    if (extra(extra::addon)) {
        first = frame_time(extra::frame_start);
        last = frame_time(extra::frame_end);
    } else if (is_export_ && (!is_plain_blender() || scene_.clips.empty())) {
        first = 0;
        last = std::max(last, JsonView(scene_.extras)[extra::ticks].as<int>() / double{ticks_per_second});
    }
    start_ = is_export_ ? 1.0 / ticks_per_second : std::min(first, last);

    const auto tick_at = [&](double seconds) {
        return std::clamp((seconds - start_) * ticks_per_second + 1, 1.0, 1e9);
    };
    // A new scene runs on until it has shown the last frame.
    last_tick_ = static_cast<std::size_t>(is_export_ ? std::floor(tick_at(last + same_time))
                                                     : std::ceil(tick_at(last - same_time)));
    first_tick_ =
        is_export_ && extra(extra::addon) ? static_cast<std::size_t>(std::ceil(tick_at(first - same_time))) : 1;
}

bool Footage::is_plain_blender() const {
    return scene_.generator.find("Blender") != std::string::npos && !extra(extra::addon);
}

std::optional<JsonView> Footage::extra(const char* key) const {
    return scene_.extras.is_object() ? JsonView(scene_.extras).find(key) : std::nullopt;
}

std::string Footage::label(std::size_t node, const char* key) const {
    const Json& extras = scene_.nodes[node].extras;
    if (!extras.contains(key)) {
        return {};
    }
    return extras[key].is_string() ? extras[key].get<std::string>() : "1";
}

bool Footage::animates(std::size_t node, scene::Property property) const {
    return std::any_of(tracks_[node].begin(), tracks_[node].end(),
                       [&](const scene::Track* track) { return track->property == property; });
}

std::vector<double> Footage::key_times(std::size_t node) const {
    std::vector<double> times;
    Rig(*this, node).add_times(times);
    return times;
}

scene::Transform Footage::local(std::size_t node, std::size_t tick) const {
    scene::Transform transform = scene_.nodes[node].local;
    for (const scene::Track* track : tracks_[node]) {
        // A key that is a hair off its tick must not blend with the next, which may lie across a cut.
        const double seconds = start_ + static_cast<double>(tick - 1) / ticks_per_second;
        const auto key = std::lower_bound(track->times.begin(), track->times.end(), seconds - same_time);
        scene::apply_track(*track, key != track->times.end() && *key < seconds + same_time ? *key : seconds, transform);
    }
    return transform;
}

std::vector<std::size_t> Footage::switches() const {
    std::vector<std::size_t> ticks;
    if (const std::optional<JsonView> frames = extra(extra::cuts)) {
        for (const int frame : frames->as<std::vector<int>>()) {
            const double tick = std::ceil((frame / fps() - same_time - start_) * ticks_per_second + 1);
            ticks.push_back(static_cast<std::size_t>(std::clamp(tick, 0.0, 1e9)));
        }
    }
    return ticks;
}

std::vector<Pose> Footage::poses(std::size_t node, scene::Link carrier) const {
    const Rig rig(*this, node);
    const Rig lens(*this, carrier.value_or(node));
    const auto pose_at = [&](double seconds) {
        Pose pose = to_local_ * rig.at(seconds);
        pose.fov = carrier ? lens.at(seconds).position.x : pose.fov;
        return pose;
    };
    std::vector<double> times;
    rig.add_times(times);
    lens.add_times(times);
    std::vector<Pose> keyed;
    std::transform(times.begin(), times.end(), std::back_inserter(keyed), pose_at);
    std::vector<bool> jumps = find_jumps(keyed, times);
    if (const std::optional<JsonView> frames = extra(extra::cuts); frames && scene_.nodes[node].camera) {
        for (const int frame : frames->as<std::vector<int>>()) {
            const auto key = std::lower_bound(times.begin(), times.end(), frame / fps() - same_time);
            if (key != times.end()) {
                jumps[static_cast<std::size_t>(key - times.begin())] = true;
            }
        }
    }

    std::vector<Pose> poses;
    for (std::size_t tick = 1; tick <= last_tick_; ++tick) {
        const double seconds = start_ + static_cast<double>(tick - 1) / ticks_per_second;
        const auto next =
            static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), seconds + same_time) - times.begin());
        const bool stays_on_key =
            next > 0 && (seconds - times[next - 1] < same_time || (next < times.size() && jumps[next]));
        poses.push_back(stays_on_key ? keyed[next - 1] : pose_at(seconds));
    }
    return poses;
}

} // namespace troupe::jstudio
