#include "jstudio/stb/scene/cast.hpp"

#include "jstudio/rules.hpp"
#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/scene/exchange.hpp"

#include <set>

namespace troupe::jstudio {
namespace {

/// The add-on's view, else the exported camera, else one that moves, else the first.
scene::Link find_camera(const Footage& footage) {
    scene::Link best;
    int best_rank = 0;
    for (std::size_t node = 0; node < footage.scene().nodes.size(); ++node) {
        if (!footage.scene().nodes[node].camera) {
            continue;
        }
        const int rank = (footage.label(node, extra::view).empty() ? 0 : 8) +
                         (footage.label(node, extra::role) == "camera" ? 4 : 0) +
                         (footage.key_times(node).empty() ? 1 : 2);
        best = rank > best_rank ? node : best;
        best_rank = std::max(rank, best_rank);
    }
    return best;
}

/// What Blender calls an object that nobody has named.
bool has_default_name(std::string_view name) {
    const std::string_view stem = name.substr(0, name.find('.'));
    constexpr std::array defaults{"",     "Empty", "Light",    "Camera",      "Point",        "Sun",
                                  "Spot", "Area",  "Armature", "BezierCurve", "BezierCircle", "NurbsPath"};
    return std::find(defaults.begin(), defaults.end(), stem) != defaults.end();
}

/// By node: whether it is a bone, or inside the stage or a figure. Geometry and a camera's parents count too, unless
/// `is_actor`.
std::vector<bool> find_scenery(const Footage& footage, const std::function<bool(std::size_t)>& is_actor) {
    const std::vector<scene::Node>& nodes = footage.scene().nodes;
    std::vector<bool> scenery(nodes.size());
    for (const scene::Skin& skin : footage.scene().skins) {
        for (const std::size_t joint : skin.joints) {
            scenery[joint] = true;
        }
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        scenery[node] = scenery[node] || (nodes[node].mesh && !is_actor(node));
        std::size_t depth = 0;
        for (scene::Link at = node; at; at = nodes[*at].parent) {
            check_limit(++depth, limits::nesting, "levels of parents");
            scenery[*at] = scenery[*at] || (nodes[node].camera && (*at == node || !is_actor(*at)));
            scenery[node] = scenery[node] || footage.label(*at, extra::role) == "stage" ||
                            !footage.label(*at, extra::figure).empty();
        }
    }
    return scenery;
}

/// A copy of a marker has the same extras as the marker, which alone keeps the name.
void add_actor(Cast& cast, std::map<std::string, std::size_t>& places, const std::string& object, std::size_t node,
               const std::string& name) {
    if (const auto [place, is_new] = places.emplace(object, cast.actors.size()); is_new) {
        cast.actors.emplace_back(object, node);
    } else if (name == object) {
        cast.actors[place->second].second = node;
    }
}

/// The rate at which a node was sampled, if it has a key on every frame.
std::optional<double> sampled_rate(const Footage& footage, std::size_t node) {
    const std::vector<double> times = footage.key_times(node);
    if (times.size() < 3) {
        return std::nullopt;
    }
    const double step = (times.back() - times.front()) / static_cast<double>(times.size() - 1);
    const auto uneven = std::adjacent_find(times.begin(), times.end(),
                                           [&](double a, double b) { return std::abs(b - a - step) > step / 100; });
    return uneven == times.end() && step < 0.1 ? std::optional(1 / step) : std::nullopt;
}

} // namespace

Cast find_cast(const Footage& footage, const std::set<std::string>& known_actors) {
    const std::vector<scene::Node>& nodes = footage.scene().nodes;
    const std::optional<JsonView> listed = footage.extra(extra::rigging);
    const auto rigging_names = listed ? listed->as<std::vector<std::string>>() : std::vector<std::string>{};
    const std::set<std::string> rigging(rigging_names.begin(), rigging_names.end());
    const auto has_actors_name = [&](std::size_t node) {
        return nodes[node].name.starts_with('*') || known_actors.contains(nodes[node].name);
    };
    const std::vector<bool> scenery = find_scenery(footage, has_actors_name);

    Cast cast{.camera = find_camera(footage)};
    std::map<std::string, std::size_t> places;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const std::string& name = nodes[node].name;
        const std::string role = footage.label(node, extra::role);
        const std::string fov_of = footage.label(node, extra::fov_of);
        if (!footage.label(node, extra::figure).empty()) {
            continue; // `take_back_figures` reads it.
        }
        const bool steers = role.empty() && (rigging.contains(name) || name.ends_with(".target"));
        if (steers || role == "target") {
            cast.aims.push_back(node);
        }
        if (!fov_of.empty()) {
            const bool is_its = cast.camera && (fov_of == nodes[*cast.camera].name ||
                                                fov_of == footage.label(*cast.camera, extra::object));
            cast.carrier = is_its ? node : cast.carrier;
        } else if (role == "target" || (steers && !has_actors_name(node))) {
            cast.target = role == "target" && !cast.target ? node : cast.target;
        } else if (role == "actor" || (role.empty() && !scenery[node] && !has_default_name(name))) {
            add_actor(cast, places, role == "actor" ? footage.label(node, extra::object) : name, node, name);
        }
    }
    return cast;
}

Findings check_settings(const Footage& footage, const Cast& cast, bool needs_camera, bool cuts) {
    const std::vector<scene::Node>& nodes = footage.scene().nodes;
    const bool lost_extras =
        !footage.is_export() && std::any_of(nodes.begin(), nodes.end(), [&](const scene::Node& node) {
            return node.name.ends_with(".fov") && !node.extras.contains(extra::fov_of);
        });
    std::vector<std::string> missed;
    if (!cast.camera && needs_camera) {
        missed.emplace_back("it has no camera: tick Include > Cameras when you export");
    }
    if (lost_extras) {
        missed.emplace_back("it has lost troupe's extras: tick Include > Custom Properties when you export");
    }
    const bool from_plain_blender = footage.is_plain_blender() && cast.camera;
    if (from_plain_blender && footage.is_export() && footage.scene().clips.empty()) {
        missed.emplace_back("it has no animation: tick Animation when you export");
    }

    Findings findings;
    const std::optional<double> rate = from_plain_blender ? sampled_rate(footage, *cast.camera) : std::nullopt;
    if ((footage.is_export() || lost_extras) && rate && std::abs(*rate - ticks_per_second) > 0.1) {
        const std::string message =
            fmt::format("it was sampled at {:.4g} frames a second, which blurs cuts and keys: set "
                        "Output > Frame Rate to 30 before you import",
                        *rate);
        if (cuts || !missed.empty()) {
            missed.push_back(message);
        }
        findings.push_back(rules::export_setting.at("", "{}", message));
    }
    if (!missed.empty()) {
        fail("{}. Or use troupe's Blender add-on, which sets all this", joined(missed, "; "));
    }

    const std::optional<JsonView> ticks = footage.extra(extra::ticks);
    if (ticks && footage.last_tick() + 1 < ticks->as<std::uint32_t>() && footage.is_plain_blender()) {
        findings.push_back(
            rules::export_setting.at("",
                                     "the animation stops at tick {} of {}, so the rest is unchanged: set "
                                     "Output > Frame Range, or untick Limit to Playback Range",
                                     footage.last_tick(), ticks->as<std::uint32_t>()));
    }
    if (from_plain_blender && !cast.carrier && !footage.animates(*cast.camera, scene::Property::yfov)) {
        findings.push_back(rules::export_setting.at(
            "", "Blender's own exporter drops an animated focal length, so the field of view is constant"));
    }
    return findings;
}

} // namespace troupe::jstudio
