#include "scene/scene.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <set>

namespace troupe::scene {
namespace {

glm::quat unit_quaternion(std::span<const float> xyzw) {
    return glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

std::vector<float> components(const glm::quat& q) {
    return {q.x, q.y, q.z, q.w};
}

std::vector<glm::mat4> world_from_local(const Scene& scene, const std::vector<Transform>& local) {
    std::vector<glm::mat4> world(local.size());
    std::vector<bool> known(local.size());
    std::vector<std::size_t> chain;
    for (std::size_t node = 0; node < local.size(); ++node) {
        for (Link at = node; at && !known[*at]; at = scene.nodes[*at].parent) {
            known[*at] = true;
            chain.push_back(*at);
        }
        for (; !chain.empty(); chain.pop_back()) {
            const Link parent = scene.nodes[chain.back()].parent;
            const glm::mat4 own = to_matrix(local[chain.back()]);
            world[chain.back()] = parent ? world[*parent] * own : own;
        }
    }
    return world;
}

void shift(Link& link, std::size_t by) {
    if (link) {
        *link += by;
    }
}

template <class T> void move_to_end(std::vector<T>& into, std::vector<T>& from) {
    std::move(from.begin(), from.end(), std::back_inserter(into));
}

} // namespace

glm::vec4 from_srgb(glm::vec4 color) {
    return glm::convertSRGBToLinear(color);
}

glm::mat4 to_matrix(const Transform& transform) {
    return glm::scale(glm::translate(glm::mat4(1), transform.translation) * glm::mat4_cast(transform.rotation),
                      transform.scale);
}

Transform to_transform(const glm::mat4& matrix) {
    glm::mat3 axes(matrix);
    Transform transform{.translation = matrix[3]};
    transform.scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    transform.scale.x *= glm::determinant(axes) < 0 ? -1 : 1;
    for (int i = 0; i < 3; ++i) {
        axes[i] = transform.scale[i] != 0 ? axes[i] / transform.scale[i] : glm::mat3(1)[i];
    }
    transform.rotation = glm::normalize(glm::quat_cast(axes));
    return transform;
}

std::vector<float> sample(const Track& track, double seconds) {
    const bool cubic = track.interpolation == Interpolation::cubic;
    const std::size_t parts = cubic ? 3 : 1;
    const std::size_t width = track.values.size() / track.times.size() / parts;
    const auto part_of = [&](std::size_t key, std::size_t part) {
        return std::span(track.values).subspan((key * parts + part) * width, width);
    };

    // Key times are floats, so a time that rounds to one is on that key, and not a hair before it.
    const auto after = std::upper_bound(track.times.begin(), track.times.end(), static_cast<float>(seconds));
    const auto key = static_cast<std::size_t>(std::max<std::ptrdiff_t>(after - track.times.begin() - 1, 0));
    const std::span<const float> from = part_of(key, parts / 2);
    std::vector<float> value(from.begin(), from.end());
    const bool between =
        after != track.times.begin() && after != track.times.end() && static_cast<float>(seconds) != track.times[key];
    if (between && track.interpolation != Interpolation::step) {
        const std::span<const float> to = part_of(key + 1, parts / 2);
        const double span = double{*after} - track.times[key];
        const double t = (seconds - track.times[key]) / span;
        if (!cubic && track.property == Property::rotation) {
            return components(
                glm::normalize(glm::slerp(unit_quaternion(from), unit_quaternion(to), static_cast<float>(t))));
        }
        for (std::size_t i = 0; i < width; ++i) {
            const double blend = cubic ? t * t * (3 - 2 * t) : t;
            const double tangents =
                cubic ? span * t * (1 - t) * ((1 - t) * part_of(key, 2)[i] - t * part_of(key + 1, 0)[i]) : 0;
            value[i] = static_cast<float>(from[i] + blend * (double{to[i]} - from[i]) + tangents);
        }
    }
    return track.property == Property::rotation ? components(unit_quaternion(value)) : value;
}

void apply_track(const Track& track, double seconds, Transform& transform) {
    if (track.property == Property::rotation) {
        transform.rotation = unit_quaternion(sample(track, seconds));
    } else if (track.property == Property::translation || track.property == Property::scale) {
        const std::vector<float> value = sample(track, seconds);
        (track.property == Property::scale ? transform.scale : transform.translation) =
            glm::vec3(value[0], value[1], value[2]);
    }
}

float start_time(const Clip& clip) {
    float start = end_time(clip);
    for (const Track& track : clip.tracks) {
        start = std::min(start, track.times.front());
    }
    return start;
}

float end_time(const Clip& clip) {
    float end = 0;
    for (const Track& track : clip.tracks) {
        end = std::max(end, track.times.back());
    }
    return end;
}

std::vector<glm::mat4> world_matrices(const Scene& scene) {
    return world_matrices(scene, Clip{}, 0);
}

std::vector<glm::mat4> world_matrices(const Scene& scene, const Clip& clip, double seconds) {
    std::vector<Transform> local;
    local.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        local.push_back(node.local);
    }
    for (const Track& track : clip.tracks) {
        apply_track(track, seconds, local[track.node]);
    }
    return world_from_local(scene, local);
}

std::vector<std::string> each_once(std::vector<std::string> names) {
    std::set<std::string> seen;
    std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
    return names;
}

std::size_t append(Scene& scene, Scene other) {
    const std::size_t first_node = scene.nodes.size();
    for (Node& node : other.nodes) {
        shift(node.parent, first_node);
        shift(node.mesh, scene.meshes.size());
        shift(node.skin, scene.skins.size());
        shift(node.camera, scene.cameras.size());
    }
    for (Mesh& mesh : other.meshes) {
        for (Primitive& primitive : mesh.primitives) {
            shift(primitive.material, scene.materials.size());
        }
    }
    for (Material& material : other.materials) {
        shift(material.image, scene.images.size());
    }
    for (Skin& skin : other.skins) {
        for (std::size_t& joint : skin.joints) {
            joint += first_node;
        }
    }
    for (Clip& clip : other.clips) {
        for (Track& track : clip.tracks) {
            track.node += first_node;
        }
    }
    move_to_end(scene.nodes, other.nodes);
    move_to_end(scene.meshes, other.meshes);
    move_to_end(scene.materials, other.materials);
    move_to_end(scene.images, other.images);
    move_to_end(scene.skins, other.skins);
    move_to_end(scene.cameras, other.cameras);
    move_to_end(scene.clips, other.clips);
    move_to_end(scene.findings, other.findings);
    return first_node;
}

} // namespace troupe::scene
