#include "scene/gltf/clips.hpp"
#include "scene/gltf/items.hpp"
#include "scene/gltf/materials.hpp"
#include "scene/gltf/names.hpp"
#include "scene/gltf/rules.hpp"
#include "troupe/core/limits.hpp"

#include <numeric>

namespace troupe::scene {
namespace {

enum class DrawMode { triangles = 4, strip = 5, fan = 6 };

/// No game's data holds lights or shading, and Blender calls its lights required.
constexpr auto known_extensions = std::to_array<std::string_view>(
    {pointer_extension, transform_extension, "KHR_mesh_quantization", "KHR_materials_unlit", "KHR_lights_punctual"});

/// Puts a bone in the place of a vertex's weakest, if it is stronger. Returns whether that left one out.
bool keep_strongest(glm::u16vec4& joints, glm::vec4& weights, std::uint16_t joint, float weight) {
    const auto weakest = std::min({0, 1, 2, 3}, [&](int a, int b) { return weights[a] < weights[b]; });
    const bool loses_one = weight > 0 && weights[weakest] > 0;
    if (weight > weights[weakest]) {
        joints[weakest] = joint;
        weights[weakest] = weight;
    }
    return loses_one;
}

void share_out(glm::vec4& weights) {
    weights = glm::max(weights, 0.0F);
    if (const float sum = weights.x + weights.y + weights.z + weights.w; std::isnormal(sum)) {
        weights /= sum;
    }
}

Camera read_camera(JsonView item) {
    Camera camera{.name = name_in(item), .extras = extras_of(item)};
    if (const std::optional<JsonView> lens = item.find("perspective")) {
        const auto number = [&](std::string_view key) {
            const float value = lens->get(key, std::numeric_limits<float>::infinity());
            return std::isfinite(value) ? std::optional(value) : std::nullopt;
        };
        camera.yfov = number("yfov").value_or(camera.yfov);
        camera.znear = number("znear").value_or(camera.znear);
        camera.aspect = number("aspectRatio");
        camera.zfar = number("zfar");
    }
    return camera;
}

std::vector<std::uint32_t> to_triangles(const std::vector<std::uint32_t>& points, DrawMode mode) {
    std::vector<std::uint32_t> triangles;
    for (std::size_t i = 0; i + 2 < points.size(); i += mode == DrawMode::triangles ? 3 : 1) {
        const std::size_t flip = mode == DrawMode::strip ? i % 2 : 0;
        triangles.insert(triangles.end(),
                         {points[mode == DrawMode::fan ? 0 : i], points[i + 1 + flip], points[i + 2 - flip]});
    }
    return triangles;
}

/// Fills a Scene list by list, in an order that lets each link be checked as it is read.
class SceneReader {
public:
    SceneReader(const GltfDocument& document, const FileStore& files)
        : document_(document), files_(files), root_(document.json), accessors_(document),
          nodes_(root_.items_of("nodes")) {}

    Scene read() {
        for (const JsonView& extension : root_.items_of("extensionsRequired")) {
            if (std::count(known_extensions.begin(), known_extensions.end(), extension.as<std::string>()) == 0) {
                refuse_extension(extension);
            }
        }
        scene_.generator = root_["asset"].get<std::string>("generator", "");
        const std::vector<JsonView> scenes = root_.items_of("scenes");
        if (!scenes.empty()) {
            const JsonView shown = scenes[link_in(root_, "scene", scenes.size(), "scenes").value_or(0)];
            scene_.name = name_in(shown);
            scene_.extras = extras_of(shown);
        }
        mappings_ = read_materials(document_, accessors_, files_, scene_);
        read_list("meshes", scene_.meshes, [&](JsonView item) { return read_mesh(item); });
        read_list("cameras", scene_.cameras, read_camera);
        read_list("skins", scene_.skins, [&](JsonView item) { return read_skin(item); });
        read_list("nodes", scene_.nodes, [&](JsonView item) { return read_node(item); });
        link_parents();
        read_list("animations", scene_.clips, [&](JsonView item) { return read_clip(item); });
        return std::move(scene_);
    }

private:
    template <class T, class Read> void read_list(std::string_view key, std::vector<T>& into, Read read_item) {
        const std::vector<JsonView> items = root_.items_of(key);
        check_limit(items.size(), limits::members, key);
        into.reserve(items.size());
        std::transform(items.begin(), items.end(), std::back_inserter(into), read_item);
    }

    /// Only the first few, since a file may have thousands of one kind, and finding a pointer is slow.
    void leave_out(const Rule& rule, JsonView place, const std::string& message) {
        constexpr int most_of_a_kind = 10;
        if (++left_out_[rule.code] <= most_of_a_kind) {
            scene_.findings.push_back(rule.at(place.pointer(), "{}", message));
        }
    }

    template <class T> std::vector<T> attribute(JsonView attributes, std::string_view name, std::size_t count) {
        const std::optional<JsonView> index = attributes.find(name);
        std::vector<T> values = index ? accessors_.elements<T>(*index) : std::vector<T>{};
        if (index && values.size() != count) {
            index->fail(fmt::format("has {} elements, but there are {} positions", values.size(), count));
        }
        return values;
    }

    std::vector<glm::vec4> read_colors(JsonView attributes, std::size_t count) {
        if (!attributes.find("COLOR_0") || accessors_.width(attributes["COLOR_0"]) == 4) {
            return attribute<glm::vec4>(attributes, "COLOR_0", count);
        }
        std::vector<glm::vec4> colors;
        for (const glm::vec3& color : attribute<glm::vec3>(attributes, "COLOR_0", count)) {
            colors.emplace_back(color, 1);
        }
        return colors;
    }

    std::vector<std::uint32_t> read_points(JsonView item, std::size_t count) {
        const std::optional<JsonView> index = item.find("indices");
        std::vector<std::uint32_t> points(index ? 0 : count);
        std::iota(points.begin(), points.end(), 0);
        for (const float point : index ? accessors_.floats(*index, 1) : std::vector<float>{}) {
            if (point < 0 || point >= static_cast<double>(count)) {
                index->fail(fmt::format("uses vertex {}, but there are {}", point, count));
            }
            points.push_back(static_cast<std::uint32_t>(point));
        }
        return points;
    }

    std::vector<glm::vec2> read_uvs(JsonView attributes, Link material, std::size_t count) {
        const Mapping mapping = material ? mappings_[*material] : Mapping{};
        std::vector<glm::vec2> uvs = attribute<glm::vec2>(attributes, fmt::format("TEXCOORD_{}", mapping.set), count);
        for (std::size_t i = 0; mapping.transform && i < uvs.size(); ++i) {
            uvs[i] = *mapping.transform * glm::vec3(uvs[i], 1);
            if (!std::isfinite(uvs[i].x + uvs[i].y)) {
                attributes.fail("its material moves its UVs to numbers that aren't finite");
            }
        }
        return uvs;
    }

    /// A Scene holds four bones for each vertex. Of more, the strongest share the whole weight.
    void read_weights(JsonView attributes, Primitive& primitive) {
        const std::size_t count = primitive.positions.size();
        bool has_more = false;
        for (int set = 0; set == 0 || attributes.find(fmt::format("WEIGHTS_{}", set)); ++set) {
            const auto weights = attribute<glm::vec4>(attributes, fmt::format("WEIGHTS_{}", set), count);
            const auto joints = attribute<glm::vec4>(attributes, fmt::format("JOINTS_{}", set), count);
            if (joints.size() != weights.size() || (set > 0 && primitive.joints.empty())) {
                attributes.fail(
                    fmt::format("JOINTS_{0} and WEIGHTS_{0} must come together, after the sets before", set));
            }
            for (std::size_t i = 0; i < joints.size(); ++i) {
                const glm::u16vec4 bones(glm::clamp(joints[i], 0.0F, 65535.0F));
                if (set == 0) {
                    primitive.joints.push_back(bones);
                    primitive.weights.push_back(weights[i]);
                }
                for (int slot = 0; set > 0 && slot < 4; ++slot) {
                    has_more |=
                        keep_strongest(primitive.joints[i], primitive.weights[i], bones[slot], weights[i][slot]);
                }
            }
        }
        if (has_more) {
            std::for_each(primitive.weights.begin(), primitive.weights.end(), share_out);
            leave_out(rules::many_weights, attributes,
                      "more than four bones move one vertex, and only the four strongest are kept");
        }
    }

    Primitive read_primitive(JsonView item, DrawMode mode) {
        const JsonView attributes = item["attributes"];
        Primitive primitive{.positions = accessors_.elements<glm::vec3>(attributes["POSITION"])};
        const std::size_t count = primitive.positions.size();
        primitive.normals = attribute<glm::vec3>(attributes, "NORMAL", count);
        primitive.material = link_in(item, "material", scene_.materials.size(), "materials");
        primitive.uvs = read_uvs(attributes, primitive.material, count);
        primitive.second_uvs = attribute<glm::vec2>(attributes, "TEXCOORD_1", count);
        primitive.colors = read_colors(attributes, count);
        read_weights(attributes, primitive);
        primitive.indices = to_triangles(read_points(item, count), mode);
        for (const JsonView& target : item.items_of("targets")) {
            check_limit(morph_values_ += 3 * count, limits::gltf_values, "numbers in morph targets");
            primitive.targets.push_back(
                {attribute<glm::vec3>(target, "POSITION", count), attribute<glm::vec3>(target, "NORMAL", count)});
            primitive.targets.back().positions.resize(count, glm::vec3(0));
        }
        return primitive;
    }

    Mesh read_mesh(JsonView item) {
        Mesh mesh{.name = name_in(item), .extras = extras_of(item)};
        const std::vector<JsonView> primitives = item.items_of("primitives");
        const std::size_t targets = primitives.empty() ? 0 : primitives.front().items_of("targets").size();
        for (const JsonView& primitive : primitives) {
            const auto mode = static_cast<DrawMode>(primitive.get<std::uint8_t>("mode", 4));
            if (primitive.items_of("targets").size() != targets) {
                primitive.fail("every primitive of a mesh must have the same number of morph targets");
            }
            if (mode >= DrawMode::triangles && primitive["attributes"].find("POSITION")) {
                mesh.primitives.push_back(read_primitive(primitive, mode));
            } else if (mode < DrawMode::triangles) {
                leave_out(rules::unused_geometry, primitive,
                          fmt::format("the loose points or edges of {} are left out", in_quotes(mesh.name)));
            }
        }
        if (mesh.extras.contains("targetNames")) {
            mesh.target_names = item["extras"]["targetNames"].as<std::vector<std::string>>();
            mesh.extras.erase("targetNames");
        }
        mesh.target_names.resize(targets);
        return mesh;
    }

    Skin read_skin(JsonView item) {
        Skin skin{.name = name_in(item)};
        for (const JsonView& joint : item["joints"].items()) {
            skin.joints.push_back(index_into(joint, nodes_.size(), "nodes"));
        }
        if (const std::optional<JsonView> index = item.find("inverseBindMatrices")) {
            skin.inverse_binds = accessors_.elements<glm::mat4>(*index);
            if (skin.inverse_binds.size() < skin.joints.size()) {
                index->fail("has fewer matrices than the skin has joints");
            }
        }
        skin.inverse_binds.resize(skin.joints.size(), glm::mat4(1));
        return skin;
    }

    Node read_node(JsonView item) {
        Node node{.name = name_in(item),
                  .local = read_transform(item),
                  .mesh = link_in(item, "mesh", scene_.meshes.size(), "meshes"),
                  .skin = link_in(item, "skin", scene_.skins.size(), "skins"),
                  .camera = link_in(item, "camera", scene_.cameras.size(), "cameras"),
                  .extras = extras_of(item)};
        if (node.mesh && node.skin && joints_needed(*node.mesh) > scene_.skins[*node.skin].joints.size()) {
            item["skin"].fail("has fewer joints than the node's mesh uses");
        }
        if (const std::optional<JsonView> copies = extension_in(item, "EXT_mesh_gpu_instancing")) {
            leave_out(rules::unused_geometry, *copies,
                      fmt::format("the instances of {} are left out", in_quotes(node.name)));
        }
        return node;
    }

    std::size_t joints_needed(std::size_t mesh) {
        const auto [needed, is_new] = joints_needed_.emplace(mesh, 0);
        for (std::size_t i = 0; is_new && i < scene_.meshes[mesh].primitives.size(); ++i) {
            for (const glm::u16vec4& j : scene_.meshes[mesh].primitives[i].joints) {
                needed->second = std::max<std::size_t>(needed->second, std::max({j.x, j.y, j.z, j.w}) + 1U);
            }
        }
        return needed->second;
    }

    void link_parents() {
        for (std::size_t parent = 0; parent < nodes_.size(); ++parent) {
            for (const JsonView& child : nodes_[parent].items_of("children")) {
                if (std::exchange(scene_.nodes[index_into(child, nodes_.size(), "nodes")].parent, parent)) {
                    child.fail("this node already has a parent");
                }
            }
        }
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            std::size_t depth = 0;
            for (Link at = node; at; at = scene_.nodes[*at].parent) {
                if (++depth > limits::nesting) {
                    nodes_[node].fail(fmt::format("its parents form a loop, or are over {} deep", limits::nesting));
                }
            }
        }
    }

    [[nodiscard]] std::optional<Track> track_at(const std::string& pointer) const {
        if (const auto camera = yfov_nodes_.find(pointer); camera != yfov_nodes_.end()) {
            return Track{camera->second, Property::yfov};
        }
        const std::vector<std::string_view> parts = split(pointer, '/');
        if (parts.size() != 4 || parts[1] != "nodes") {
            return std::nullopt;
        }
        const std::int64_t node = parse_integer(parts[2]).value_or(-1);
        const auto* path = find_named(property_paths, parts[3]);
        if (node < 0 || node >= std::ssize(nodes_) || path == nullptr || path->value == Property::yfov) {
            return std::nullopt;
        }
        return Track{static_cast<std::size_t>(node), path->value};
    }

    /// The node and property that a channel drives. Nothing for one that a Scene can't hold.
    std::optional<Track> track_for(JsonView target) {
        const auto path = target["path"].as<std::string>();
        const std::optional<JsonView> extension = extension_in(target, pointer_extension);
        const Link node = link_in(target, "node", nodes_.size(), "nodes");
        const std::string pointer = extension ? (*extension)["pointer"].as<std::string>()
                                    : node    ? fmt::format("/nodes/{}/{}", *node, path)
                                              : path;
        std::optional<Track> track = track_at(pointer);
        if (!track) {
            leave_out(rules::unused_channel, target,
                      fmt::format("the animation of {} is left out", in_quotes(pointer)));
        }
        return track;
    }

    /// The numbers in one of a track's values.
    [[nodiscard]] std::size_t width_of(const Track& track) const {
        if (track.property != Property::weights) {
            return accessor_width(track.property);
        }
        const Link mesh = scene_.nodes[track.node].mesh;
        return mesh ? scene_.meshes[*mesh].target_names.size() : 0;
    }

    Clip read_clip(JsonView item) {
        for (std::size_t node = 0; scene_.clips.empty() && node < scene_.nodes.size(); ++node) {
            if (const Link camera = scene_.nodes[node].camera) {
                yfov_nodes_.emplace(yfov_pointer(*camera), node);
            }
        }
        Clip clip{.name = name_in(item), .extras = extras_of(item)};
        const std::vector<JsonView> samplers = item.items_of("samplers");
        for (const JsonView& channel : item.items_of("channels")) {
            if (std::optional<Track> track = track_for(channel["target"])) {
                read_keys(samplers[index_into(channel["sampler"], samplers.size(), "samplers")], width_of(*track),
                          accessors_, *track);
                clip.tracks.push_back(*std::move(track));
            }
        }
        return clip;
    }

    const GltfDocument& document_;
    const FileStore& files_;
    JsonView root_;
    AccessorReader accessors_;
    std::vector<JsonView> nodes_;
    std::vector<Mapping> mappings_;
    std::map<std::string_view, int> left_out_;
    std::map<std::size_t, std::size_t> joints_needed_;
    std::map<std::string, std::size_t> yfov_nodes_;
    std::uint64_t morph_values_ = 0;
    Scene scene_;
};

} // namespace

Scene read_gltf(const File& file, const FileStore& files) {
    return within(file.path(), [&] {
        const GltfDocument document = open_gltf(file, files);
        Scene scene = SceneReader(document, files).read();
        for (Finding& finding : scene.findings) {
            finding.place.file = file.path();
        }
        return scene;
    });
}

} // namespace troupe::scene
