#include "image/image.hpp"
#include "scene/gltf/accessors.hpp"
#include "scene/gltf/names.hpp"
#include "troupe/core/limits.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <numeric>

namespace troupe::scene {
namespace {

enum class DrawMode { triangles = 4, strip = 5, fan = 6 };

/// glTF allows any value there, but only an object means anything to troupe or to Blender.
Json extras_of(JsonView item) {
    const std::optional<JsonView> extras = item.find("extras");
    return extras && extras->json().is_object() ? extras->json() : Json();
}

std::string name_in(JsonView item) {
    return item.get<std::string>("name", "");
}

Link link_in(JsonView item, std::string_view key, std::size_t count, std::string_view list) {
    const std::optional<JsonView> index = item.find(key);
    return index ? Link(index_into(*index, count, list)) : std::nullopt;
}

/// JSON numbers are finite, but troupe's own documents can spell others as text.
template <std::size_t N>
std::array<float, N> finite_numbers(JsonView item, std::string_view key, std::array<float, N> fallback) {
    const std::array<float, N> values = item.get(key, fallback);
    if (!std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); })) {
        item[key].fail("holds a number that isn't finite");
    }
    return values;
}

Transform read_transform(JsonView node) {
    if (node.find("matrix")) {
        const Transform transform = to_transform(glm::make_mat4(finite_numbers<16>(node, "matrix", {}).data()));
        if (!std::isfinite(glm::length(transform.scale) + glm::length(transform.rotation))) {
            node["matrix"].fail("its numbers are too large or too small to work with");
        }
        return transform;
    }
    const auto [x, y, z, w] = finite_numbers<4>(node, "rotation", {0, 0, 0, 1});
    return {glm::make_vec3(finite_numbers<3>(node, "translation", {}).data()), glm::normalize(glm::quat(w, x, y, z)),
            glm::make_vec3(finite_numbers<3>(node, "scale", {1, 1, 1}).data())};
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
          nodes_(root_.items_of("nodes")), textures_(root_.items_of("textures")), images_(root_.items_of("images")) {}

    Scene read() {
        refuse_compression();
        scene_.generator = root_["asset"].get<std::string>("generator", "");
        const std::vector<JsonView> scenes = root_.items_of("scenes");
        if (!scenes.empty()) {
            const JsonView shown = scenes[link_in(root_, "scene", scenes.size(), "scenes").value_or(0)];
            scene_.name = name_in(shown);
            scene_.extras = extras_of(shown);
        }
        read_list("materials", scene_.materials, [&](JsonView item) { return read_material(item); });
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

    void refuse_compression() const {
        for (const JsonView& extension : root_.items_of("extensionsRequired")) {
            if (const auto name = extension.as<std::string>(); name.ends_with("_compression")) {
                extension.fail(fmt::format("troupe doesn't read {}; export without compression", in_quotes(name)));
            }
        }
    }

    /// Only the pictures that give a material its colour are decoded, each once.
    Link image_of(JsonView texture_index) {
        const JsonView texture = textures_[index_into(texture_index, textures_.size(), "textures")];
        const Link source = link_in(texture, "source", images_.size(), "images");
        if (!source) {
            return std::nullopt;
        }
        const auto [known, is_new] = decoded_.emplace(*source, scene_.images.size());
        if (is_new) {
            const JsonView item = images_[*source];
            const Bytes bytes = item.find("uri") ? load_uri(document_, item["uri"], files_)
                                                 : to_bytes(accessors_.view(item["bufferView"]));
            scene_.images.push_back(
                within(fmt::format("/images/{}", *source), [&] { return image::read_image(bytes); }));
            scene_.images.back().name = name_in(item);
            check_limit(pixels_ += scene_.images.back().rgba.size() / 4, limits::image_pixels, "pixels");
        }
        return known->second;
    }

    Material read_material(JsonView item) {
        Material material{
            .name = name_in(item), .double_sided = item.get("doubleSided", false), .extras = extras_of(item)};
        if (const std::optional<JsonView> mode = item.find("alphaMode")) {
            material.alpha = mode->one_of(alpha_modes, "alpha mode").value;
        }
        if (const std::optional<JsonView> surface = item.find("pbrMetallicRoughness")) {
            material.color = glm::make_vec4(finite_numbers<4>(*surface, "baseColorFactor", {1, 1, 1, 1}).data());
            if (const std::optional<JsonView> texture = surface->find("baseColorTexture")) {
                material.image = image_of((*texture)["index"]);
            }
        }
        return material;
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

    Primitive read_primitive(JsonView item, DrawMode mode) {
        const JsonView attributes = item["attributes"];
        Primitive primitive{.positions = accessors_.elements<glm::vec3>(attributes["POSITION"])};
        const std::size_t count = primitive.positions.size();
        primitive.normals = attribute<glm::vec3>(attributes, "NORMAL", count);
        primitive.uvs = attribute<glm::vec2>(attributes, "TEXCOORD_0", count);
        primitive.second_uvs = attribute<glm::vec2>(attributes, "TEXCOORD_1", count);
        primitive.colors = read_colors(attributes, count);
        primitive.weights = attribute<glm::vec4>(attributes, "WEIGHTS_0", count);
        for (const glm::vec4& joints : attribute<glm::vec4>(attributes, "JOINTS_0", count)) {
            primitive.joints.emplace_back(glm::clamp(joints, 0.0F, 65535.0F));
        }
        if (primitive.joints.size() != primitive.weights.size()) {
            attributes.fail("JOINTS_0 and WEIGHTS_0 must come together");
        }
        primitive.indices = to_triangles(read_points(item, count), mode);
        primitive.material = link_in(item, "material", scene_.materials.size(), "materials");
        for (const JsonView& target : item.items_of("targets")) {
            check_limit(morph_values_ += 3 * count, limits::gltf_values, "numbers in morph targets");
            primitive.targets.push_back(
                {attribute<glm::vec3>(target, "POSITION", count), attribute<glm::vec3>(target, "NORMAL", count)});
            primitive.targets.back().positions.resize(count, glm::vec3(0));
        }
        return primitive;
    }

    /// Points and lines are left out.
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

    /// The node and property that a channel drives. Nothing for one that a Scene can't hold.
    [[nodiscard]] std::optional<Track> track_for(JsonView target) const {
        const auto* path = find_named(property_paths, target["path"].as<std::string>());
        if (path != nullptr && path->value != Property::yfov) {
            const Link node = link_in(target, "node", nodes_.size(), "nodes");
            return node ? std::optional(Track{*node, path->value}) : std::nullopt;
        }
        const std::optional<JsonView> extensions = target.find("extensions");
        const std::optional<JsonView> pointer = extensions ? extensions->find(pointer_extension) : std::nullopt;
        const auto found = pointer ? yfov_nodes_.find((*pointer)["pointer"].as<std::string>()) : yfov_nodes_.end();
        return found != yfov_nodes_.end() ? std::optional(Track{found->second, Property::yfov}) : std::nullopt;
    }

    void read_keys(JsonView sampler, Track& track) {
        if (const std::optional<JsonView> name = sampler.find("interpolation")) {
            track.interpolation = name->one_of(interpolation_names, "interpolation").value;
        }
        track.times = accessors_.floats(sampler["input"], 1);
        if (!std::is_sorted(track.times.begin(), track.times.end())) {
            sampler["input"].fail("its key times don't ascend");
        }
        track.values = accessors_.floats(sampler["output"], accessor_width(track.property));

        std::uint64_t width = accessor_width(track.property);
        if (const Link mesh = scene_.nodes[track.node].mesh; track.property == Property::weights) {
            width = mesh ? scene_.meshes[*mesh].target_names.size() : 0;
        }
        const std::uint64_t needed = width * track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
        if (track.values.size() != needed) {
            sampler["output"].fail(fmt::format("has {} numbers, but its keys need {}", track.values.size(), needed));
        }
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
                read_keys(samplers[index_into(channel["sampler"], samplers.size(), "samplers")], *track);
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
    std::vector<JsonView> textures_;
    std::vector<JsonView> images_;
    std::map<std::size_t, std::size_t> decoded_;
    std::map<std::size_t, std::size_t> joints_needed_;
    std::map<std::string, std::size_t> yfov_nodes_;
    std::uint64_t pixels_ = 0;
    std::uint64_t morph_values_ = 0;
    Scene scene_;
};

} // namespace

Scene read_gltf(const File& file, const FileStore& files) {
    return within(file.path(), [&] {
        const GltfDocument document = open_gltf(file, files);
        return SceneReader(document, files).read();
    });
}

} // namespace troupe::scene
