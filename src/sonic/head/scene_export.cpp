#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/head.hpp"
#include "sonic/head/scene.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::sonic {
namespace {

// A node's flags.
constexpr std::uint32_t skip_position = 0x1;
constexpr std::uint32_t skip_rotation = 0x2;
constexpr std::uint32_t skip_scale = 0x4;
constexpr std::uint32_t hidden_node = 0x8;
constexpr std::uint32_t rotate_zxy = 0x20;

// A material's flags.
constexpr std::uint32_t clamp_v = 1U << 15U;
constexpr std::uint32_t clamp_u = 1U << 16U;
constexpr std::uint32_t mirror_v = 1U << 17U;
constexpr std::uint32_t mirror_u = 1U << 18U;
constexpr std::uint32_t uses_alpha = 1U << 20U;
constexpr std::uint32_t environment_map = 1U << 22U;
constexpr std::uint32_t two_sided = 1U << 23U;
constexpr std::uint32_t ignores_light = 1U << 25U;

constexpr float uv_unit = 255;

/// Steps of a tag in each UV coordinate: coarse enough to survive Blender's 1 − v, in single precision.
constexpr float tag_steps = 131072;
constexpr std::size_t nodes_per_expression = 1024;
static_assert(limits::sonic_nodes <= nodes_per_expression);

glm::vec4 from_argb(std::uint32_t argb) {
    return scene::from_srgb(glm::vec4(argb >> 16U & 0xffU, argb >> 8U & 0xffU, argb & 0xffU, argb >> 24U) / 255.0F);
}

scene::Wrap wrap_of(std::uint32_t flags, std::uint32_t clamp, std::uint32_t mirror) {
    if ((flags & clamp) != 0) {
        return scene::Wrap::clamp;
    }
    return (flags & mirror) != 0 ? scene::Wrap::mirror : scene::Wrap::repeat;
}

/// glTF has no environment maps, so the picture is fixed as it looks from the front.
void map_environment(scene::Primitive& primitive) {
    std::transform(primitive.normals.begin(), primitive.normals.end(), primitive.uvs.begin(),
                   [](glm::vec3 normal) { return glm::vec2(normal.x, -normal.y) * 0.5F + 0.5F; });
}

std::string target_name(std::size_t expression, Character character) {
    return fmt::format("{:02}_{}", expression,
                       expression < stock_expression_count ? expressions(character)[expression].name : "extra");
}

/// Ticks in the middle of a blend lie on the line between their neighbours, and need no key.
bool needs_key(std::span<const Pose> poses, std::size_t tick) {
    if (tick == 0 || tick + 1 == poses.size()) {
        return true;
    }
    const Pose& before = poses[tick - 1];
    const Pose& here = poses[tick];
    const Pose& after = poses[tick + 1];
    const auto same_blend = [&](const Pose& other) { return other.from == here.from && other.to == here.to; };
    const float bend = (after.weight - here.weight) - (here.weight - before.weight);
    return !same_blend(before) || !same_blend(after) || std::abs(bend) > 1e-6F;
}

scene::Track weights_track(const FaceClip& clip, std::size_t expressions) {
    scene::Track track{.property = scene::Property::weights};
    for (std::size_t tick = 0; tick < clip.poses.size(); ++tick) {
        const Pose& pose = clip.poses[tick];
        if (const auto top = static_cast<std::size_t>(std::max(pose.from, pose.to)); top >= expressions) {
            fail("{} needs expression {}, but the head has only 0 to {}", in_quotes(clip.name), top, expressions - 1);
        }
        if (needs_key(clip.poses, tick)) {
            std::vector<float> weights(expressions);
            weights[static_cast<std::size_t>(pose.from)] += 1 - pose.weight;
            weights[static_cast<std::size_t>(pose.to)] += pose.weight;
            track.times.push_back(static_cast<float>(tick) / static_cast<float>(clip.rate));
            track.values.insert(track.values.end(), weights.begin() + 1, weights.end());
            check_limit(track.values.size(), limits::gltf_values, "weights");
        }
    }
    return track;
}

class Exporter {
public:
    Exporter(const Head& head, const ExportSettings& settings)
        : head_(&head), settings_(&settings), expressions_(expression_count(head.motion)) {}

    scene::Scene build() {
        if (settings_->expression.value_or(0) >= std::max<std::size_t>(expressions_, 1)) {
            fail("there is no expression {}; the head has {}, counted from 0", settings_->expression.value_or(0),
                 expressions_);
        }
        for (const Node& node : head_->model.nodes) {
            add_node(node, 0);
        }
        for (const Node& node : settings_->looks.pupils.nodes) {
            add_node(node, head_->model.nodes.size());
        }
        add_clips();
        return std::move(scene_);
    }

private:
    [[nodiscard]] glm::vec3 place(const Vector& v) const { return expressions_ > 0 ? upright(to_glm(v)) : to_glm(v); }

    [[nodiscard]] bool is_pupil(std::size_t node) const { return node >= head_->model.nodes.size(); }

    [[nodiscard]] std::span<const ShapeKey> keys_of(std::size_t node) const {
        return expressions_ > 0 && !is_pupil(node) ? head_->motion.nodes[node].points : std::span<const ShapeKey>{};
    }

    [[nodiscard]] std::size_t target_count(std::size_t node) const {
        return keys_of(node).empty() || settings_->expression ? 0 : expressions_ - 1;
    }

    /// `first` is where the node's model starts among the scene's nodes.
    void add_node(const Node& node, std::size_t first) {
        const std::size_t index = scene_.nodes.size();
        const std::string name = node.label.empty() ? fmt::format("node_{}", index) : printable(node.label);
        scene_.nodes.push_back({name, node.parent ? scene::Link(first + *node.parent) : std::nullopt,
                                transform_of(node, expressions_ > 0)});
        if (!node.attach || (node.flags & hidden_node) != 0) {
            return;
        }
        scene::Mesh mesh{.name = name};
        for (const MeshSet& set : node.attach->mesh_sets) {
            if (scene::Primitive primitive = primitive_of(index, *node.attach, set); !primitive.indices.empty()) {
                primitive.material = material_of(*node.attach, set);
                if (primitive.material && scene_.materials[*primitive.material].image &&
                    (node.attach->materials[set.material].flags & environment_map) != 0) {
                    map_environment(primitive);
                }
                mesh.primitives.push_back(std::move(primitive));
            }
        }
        for (std::size_t target = 1; target <= target_count(index); ++target) {
            mesh.target_names.push_back(target_name(target, settings_->character));
        }
        if (!mesh.primitives.empty()) {
            scene_.nodes.back().mesh = scene_.meshes.size();
            scene_.meshes.push_back(std::move(mesh));
        }
    }

    /// A point becomes one vertex for each UV and colour that its corners have.
    scene::Primitive primitive_of(std::size_t node, const Attach& attach, const MeshSet& set) {
        scene::Primitive primitive;
        primitive.targets.resize(target_count(node));
        std::map<std::tuple<std::uint16_t, std::array<std::int16_t, 2>, std::uint32_t>, std::uint32_t> vertices;
        for (const std::array<Corner, 3>& triangle : triangles_of(set)) {
            const auto [a, b, c] = std::array{triangle[0].point, triangle[1].point, triangle[2].point};
            if (a == b || b == c || c == a) {
                continue;
            }
            for (const Corner& corner : triangle) {
                const auto uv = set.uvs.empty() ? std::array<std::int16_t, 2>{} : set.uvs[corner.number];
                const std::uint32_t color = set.colors.empty() ? 0 : set.colors[corner.number];
                const auto [vertex, is_new] =
                    vertices.emplace(std::tuple(corner.point, uv, color), static_cast<std::uint32_t>(vertices.size()));
                primitive.indices.push_back(vertex->second);
                if (!is_new) {
                    continue;
                }
                add_point(primitive, node, attach, corner.point);
                primitive.uvs.push_back(glm::vec2(uv[0], uv[1]) / uv_unit);
                if (!set.colors.empty()) {
                    primitive.colors.push_back(from_argb(color));
                }
            }
        }
        return primitive;
    }

    void add_point(scene::Primitive& primitive, std::size_t node, const Attach& attach, std::size_t point) {
        const std::span<const ShapeKey> keys = keys_of(node);
        const std::size_t shown = keys.empty() ? 0 : settings_->expression.value_or(0);
        const glm::vec3 position = place(keys.empty() ? attach.points[point] : keys[shown].value[point]);
        primitive.positions.push_back(position);
        primitive.second_uvs.push_back(
            to_uv(is_pupil(node) ? PointTag{.point = pupil_point} : PointTag{node, point, shown}));
        if (!attach.normals.empty()) {
            primitive.normals.push_back(place(attach.normals[point]));
        }
        for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
            primitive.targets[target].positions.push_back(place(keys[target + 1].value[point]) - position);
        }
        values_ += 3 * (primitive.targets.size() + 4);
        check_limit(values_, limits::gltf_values, "glTF values");
    }

    scene::Link material_of(const Attach& attach, const MeshSet& set) {
        if (set.material >= attach.materials.size()) {
            return std::nullopt;
        }
        const Material& material = attach.materials[set.material];
        const auto [found, is_new] =
            materials_.emplace(std::array{material.diffuse, material.texture, material.flags}, scene_.materials.size());
        if (is_new) {
            const bool blends = (material.flags & uses_alpha) != 0;
            scene_.materials.push_back({.name = fmt::format("material_{}_texture_{}", found->second, material.texture),
                                        .color = from_argb(material.diffuse | (blends ? 0 : 0xff000000)),
                                        .alpha = blends ? scene::Alpha::blend : scene::Alpha::opaque,
                                        .double_sided = (material.flags & two_sided) != 0});
            add_picture(scene_.materials.back(), material);
        }
        return found->second;
    }

    /// The textures carry the colours, so a material that has one is white.
    void add_picture(scene::Material& shown, const Material& material) {
        const std::optional<std::uint32_t> id = texture_of(material);
        if (!id || !settings_->looks.pictures.contains(*id)) {
            return;
        }
        const auto [found, is_new] = images_.emplace(*id, scene_.images.size());
        if (is_new) {
            scene_.images.push_back(settings_->looks.pictures.at(*id));
        }
        shown.image = found->second;
        shown.color = {1, 1, 1, shown.color.a};
        shown.wrap = {wrap_of(material.flags, clamp_u, mirror_u), wrap_of(material.flags, clamp_v, mirror_v)};
        shown.unlit = (material.flags & ignores_light) != 0;
    }

    void add_clips() {
        if (expressions_ < 2 || settings_->expression) {
            return;
        }
        std::size_t frames = 1;
        for (const FaceClip& face : settings_->clips) {
            scene::Track track = weights_track(face, expressions_);
            scene::Clip clip{.name = printable(face.name)};
            for (track.node = 0; track.node < scene_.nodes.size() && !track.times.empty(); ++track.node) {
                if (scene_.nodes[track.node].mesh && target_count(track.node) > 0) {
                    values_ += track.values.size();
                    check_limit(values_, limits::gltf_values, "glTF values");
                    clip.tracks.push_back(track);
                }
            }
            scene_.clips.push_back(std::move(clip));
            frames = std::max(frames, face.poses.size());
        }
        // For the Blender add-on, which sets the scene's rate and range from these.
        scene_.extras = {{"troupe_fps", settings_->clips.empty() ? event_rate : settings_->clips.front().rate},
                         {"troupe_frame_start", 0},
                         {"troupe_frame_end", frames - 1}};
    }

    const Head* head_;
    const ExportSettings* settings_;
    std::size_t expressions_;
    scene::Scene scene_;
    std::map<std::array<std::uint32_t, 3>, std::size_t> materials_;
    std::map<std::uint32_t, std::size_t> images_;
    std::uint64_t values_ = 0;
};

} // namespace

glm::vec2 to_uv(const PointTag& tag) {
    return (glm::vec2(tag.point, tag.expression * nodes_per_expression + tag.node) + 0.5F) / tag_steps;
}

std::optional<PointTag> tag_in(glm::vec2 uv) {
    const glm::vec2 steps = uv * tag_steps;
    const glm::vec2 off_centre = glm::abs(glm::fract(steps) - 0.5F);
    if (!(uv.x > 0 && uv.x < 1 && uv.y > 0 && uv.y < 1) || std::max(off_centre.x, off_centre.y) > 0.1F) {
        return std::nullopt;
    }
    const auto second = static_cast<std::size_t>(steps.y);
    return PointTag{second % nodes_per_expression, static_cast<std::size_t>(steps.x), second / nodes_per_expression};
}

scene::Transform transform_of(const Node& node, bool is_head) {
    const auto axes = [&](glm::vec3 v) { return is_head ? upright(v) : v; };
    const auto turn = [&](int axis) {
        glm::vec3 direction{0};
        direction[axis] = 1;
        const auto turns = static_cast<float>(node.rotation[static_cast<std::size_t>(axis)] % 0x10000) / 0x10000;
        return glm::angleAxis(turns * glm::two_pi<float>(), axes(direction));
    };
    scene::Transform local;
    if ((node.flags & skip_position) == 0) {
        local.translation = axes(to_glm(node.position));
    }
    if ((node.flags & skip_rotation) == 0) {
        local.rotation = (node.flags & rotate_zxy) != 0 ? turn(1) * turn(0) * turn(2) : turn(2) * turn(1) * turn(0);
    }
    if ((node.flags & skip_scale) == 0) {
        local.scale = axes(to_glm(node.scale)) * axes(glm::vec3{1});
    }
    return local;
}

std::vector<FaceClip> table_clips(const FaceTable& table, std::size_t expressions) {
    std::vector<FaceClip> clips;
    for (std::size_t id = 0; id < animation_count; ++id) {
        Steps steps = table[id].value_or(Steps{});
        if (steps.empty() || static_cast<std::size_t>(top_expression(steps)) >= expressions) {
            continue;
        }
        // One more tick shows the last target in full, as the next letter's first tick would.
        steps.push_back({1, steps.back().expression});
        std::vector<Pose> poses = play_alone({.call = Call::steps, .steps = steps}, table);
        poses.resize(static_cast<std::size_t>(duration(steps)));
        clips.push_back({std::string(1, animations()[id].letter), event_rate, std::move(poses)});
    }
    return clips;
}

scene::Scene to_scene(const Head& head, const ExportSettings& settings) {
    refuse_errors(check(head.model));
    if (!head.motion.nodes.empty()) {
        refuse_errors(check(head.motion));
        require_fit(head);
    }
    return Exporter(head, settings).build();
}

} // namespace troupe::sonic
