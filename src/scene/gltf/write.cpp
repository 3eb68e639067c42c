#include "image/image.hpp"
#include "scene/gltf/clips.hpp"
#include "scene/gltf/names.hpp"

#include <cmath>

namespace troupe::scene {
namespace {

using Use = AccessorWriter::Use;

void set_link(Json& item, const char* key, Link link) {
    if (link) {
        item[key] = *link;
    }
}

std::vector<glm::vec3> unit_normals(std::vector<glm::vec3> normals) {
    for (glm::vec3& normal : normals) {
        const float length = glm::length(normal);
        normal = std::isnormal(length) && length > 1e-12F ? normal / length : glm::vec3(0, 1, 0);
    }
    return normals;
}

Json write_attributes(const Primitive& primitive, AccessorWriter& accessors) {
    Json attributes{{"POSITION", accessors.add_elements(primitive.positions, Use::vertices, true)}};
    const auto add = [&](const char* name, const auto& values) {
        if (!values.empty()) {
            attributes[name] = accessors.add_elements(values, Use::vertices);
        }
    };
    add("NORMAL", unit_normals(primitive.normals));
    add("TEXCOORD_0", primitive.uvs);
    add("TEXCOORD_1", primitive.second_uvs);
    add("COLOR_0", primitive.colors);
    add("WEIGHTS_0", primitive.weights);
    if (!primitive.joints.empty()) {
        attributes["JOINTS_0"] = accessors.add_joints(primitive.joints);
    }
    return attributes;
}

Json write_primitive(const Primitive& primitive, AccessorWriter& accessors) {
    Json item{{"attributes", write_attributes(primitive, accessors)},
              {"indices", accessors.add_indices(primitive.indices)}};
    set_link(item, "material", primitive.material);
    for (const MorphTarget& target : primitive.targets) {
        Json offsets{{"POSITION", accessors.add_elements(target.positions, Use::vertices, true)}};
        if (!target.normals.empty()) {
            offsets["NORMAL"] = accessors.add_elements(target.normals, Use::vertices);
        }
        item["targets"].push_back(std::move(offsets));
    }
    return item;
}

/// Null for a mesh without a triangle.
Json write_mesh(const Mesh& mesh, AccessorWriter& accessors) {
    Json item = named_item(mesh.name, mesh.extras);
    for (const Primitive& primitive : mesh.primitives) {
        if (!primitive.indices.empty()) {
            item["primitives"].push_back(write_primitive(primitive, accessors));
        }
    }
    if (!mesh.target_names.empty()) {
        item["weights"] = std::vector<float>(mesh.target_names.size());
        item["extras"]["targetNames"] = mesh.target_names;
    }
    return item.contains("primitives") ? item : Json();
}

/// The position of an item in one of the document's lists, where it is added if it is new.
std::size_t position_in(Json& list, const Json& item) {
    const auto position =
        static_cast<std::size_t>(std::distance(list.begin(), std::find(list.begin(), list.end(), item)));
    if (position == list.size()) {
        list.push_back(item);
    }
    return position;
}

/// A picture with its wrapping.
std::size_t write_texture(Json& json, std::size_t image, std::array<Wrap, 2> wrap) {
    Json texture{{"source", image}};
    if (wrap != Material{}.wrap) {
        Json sampler = Json::object();
        for (std::size_t axis = 0; axis < wrap.size(); ++axis) {
            sampler[wrap_keys.at(axis)] = wrap_codes.at(static_cast<std::size_t>(wrap.at(axis)));
        }
        texture["sampler"] = position_in(json["samplers"], sampler);
    }
    return position_in(json["textures"], texture);
}

void add_material(Json& json, const Material& material) {
    const glm::vec4 color = glm::clamp(material.color, 0.0F, 1.0F);
    Json surface{{"baseColorFactor", {color.r, color.g, color.b, color.a}}, {"metallicFactor", 0}};
    if (material.image) {
        surface["baseColorTexture"]["index"] = write_texture(json, *material.image, material.wrap);
    }
    Json item = named_item(material.name, material.extras);
    item["pbrMetallicRoughness"] = std::move(surface);
    item["alphaMode"] = name_of(alpha_modes, material.alpha);
    item["doubleSided"] = material.double_sided;
    if (material.alpha == Alpha::mask && material.alpha_cutoff != Material{}.alpha_cutoff) {
        item["alphaCutoff"] = material.alpha_cutoff;
    }
    if (material.unlit) {
        item["extensions"][std::string(unlit_extension)] = Json::object();
        position_in(json["extensionsUsed"], unlit_extension);
    }
    json["materials"].push_back(std::move(item));
}

Json write_camera(const Camera& camera) {
    Json lens{{"yfov", camera.yfov}, {"znear", camera.znear}};
    if (camera.zfar) {
        lens["zfar"] = *camera.zfar;
    }
    if (camera.aspect) {
        lens["aspectRatio"] = *camera.aspect;
    }
    Json item = named_item(camera.name, camera.extras);
    item["type"] = "perspective";
    item["perspective"] = std::move(lens);
    return item;
}

Json write_node(const Node& node, Link mesh) {
    Json item = named_item(node.name, node.extras);
    const auto& [t, rotation, s] = node.local;
    const glm::quat q = glm::normalize(rotation);
    if (!std::isfinite(t.x + t.y + t.z + s.x + s.y + s.z + glm::length(q))) {
        fail("the place of {} isn't a finite number, which glTF can't hold", in_quotes(node.name));
    }
    if (t != Transform{}.translation) {
        item["translation"] = {t.x, t.y, t.z};
    }
    if (q != Transform{}.rotation) {
        item["rotation"] = {q.x, q.y, q.z, q.w};
    }
    if (s != Transform{}.scale) {
        item["scale"] = {s.x, s.y, s.z};
    }
    set_link(item, "mesh", mesh);
    set_link(item, "skin", mesh ? node.skin : std::nullopt);
    set_link(item, "camera", node.camera);
    return item;
}

void write_hierarchy(Json& json, const Scene& scene, AccessorWriter& accessors) {
    std::vector<Link> written_meshes;
    for (const Mesh& mesh : scene.meshes) {
        Json item = write_mesh(mesh, accessors);
        written_meshes.emplace_back();
        if (!item.is_null()) {
            written_meshes.back() = json["meshes"].size();
            json["meshes"].push_back(std::move(item));
        }
    }
    for (const Node& node : scene.nodes) {
        json["nodes"].push_back(write_node(node, node.mesh ? written_meshes[*node.mesh] : std::nullopt));
    }
    Json root = named_item(scene.name, scene.extras);
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const Link parent = scene.nodes[i].parent;
        (parent ? json["nodes"][*parent]["children"] : root["nodes"]).push_back(i);
    }
    json["scene"] = 0;
    json["scenes"].push_back(std::move(root));
}

/// Of the whole file, on the high side. Pictures and clips are nearly all of it.
std::size_t likely_size(const Scene& scene) {
    constexpr std::size_t text_for_a_track = 600;
    std::size_t size = 1U << 20U;
    for (const image::Image& image : scene.images) {
        size += image.rgba.size();
    }
    for (const Clip& clip : scene.clips) {
        for (const Track& track : clip.tracks) {
            size += sizeof(float) * (track.times.size() + track.values.size()) + text_for_a_track;
        }
    }
    return size;
}

/// The float nearest to a frame's time may lie just before that frame. Blender then takes the clip to end one frame
/// sooner, and drops the last. So such a clip ends one float later.
std::optional<Clip> with_whole_last_frame(const Clip& clip, const Json& extras) {
    const double fps =
        extras.contains("troupe_fps") && extras["troupe_fps"].is_number() ? extras["troupe_fps"].get<double>() : 0;
    const float end = end_time(clip);
    const float later = std::nextafter(end, std::numeric_limits<float>::max());
    const double frame = std::round(end * fps);
    if (!(static_cast<float>(end * fps) < frame && later * fps >= frame)) {
        return std::nullopt;
    }
    Clip whole = clip;
    for (Track& track : whole.tracks) {
        if (track.times.back() == end && track.interpolation != Interpolation::step) {
            track.times.back() = later;
        }
    }
    return whole;
}

/// A mesh without a triangle isn't written, so neither are the tracks of its weights.
void add_clip(Json& json, const Clip& clip, std::span<const Node> nodes, AccessorWriter& accessors) {
    const auto drives_nothing = [&](const Track& track) {
        return track.property == Property::weights && !json["nodes"][track.node].contains("mesh");
    };
    if (std::any_of(clip.tracks.begin(), clip.tracks.end(), drives_nothing)) {
        Clip rest = clip;
        std::erase_if(rest.tracks, drives_nothing);
        add_clip(json, rest, nodes, accessors);
    } else if (!clip.tracks.empty()) {
        json["animations"].push_back(write_clip(clip, nodes, accessors));
    }
}

} // namespace

Bytes write_gltf(const Scene& scene, Container container, Pictures pictures) {
    Json json{{"asset", {{"version", "2.0"}, {"generator", "troupe"}}}};
    json.get_ref<Json::object_t&>().reserve(20); // Growing an object copies its members.
    AccessorWriter accessors;
    accessors.reserve(likely_size(scene));
    write_hierarchy(json, scene, accessors);

    for (const Material& material : scene.materials) {
        add_material(json, material);
    }
    for (const image::Image& image : scene.images) {
        Json item = named_item(image.name);
        item["mimeType"] = "image/png";
        item["bufferView"] = accessors.add_view(
            pictures == Pictures::stored ? write_stored_png(image) : write_quick_png(image), Use::other);
        json["images"].push_back(std::move(item));
    }
    for (const Skin& skin : scene.skins) {
        Json item = named_item(skin.name);
        item["joints"] = skin.joints;
        item["inverseBindMatrices"] = accessors.add_elements(skin.inverse_binds, Use::other);
        json["skins"].push_back(std::move(item));
    }
    for (const Camera& camera : scene.cameras) {
        json["cameras"].push_back(write_camera(camera));
    }
    for (const Clip& clip : scene.clips) {
        const std::optional<Clip> whole = with_whole_last_frame(clip, scene.extras);
        add_clip(json, whole ? *whole : clip, scene.nodes, accessors);
        if (std::any_of(clip.tracks.begin(), clip.tracks.end(),
                        [](const Track& track) { return track.property == Property::yfov; })) {
            position_in(json["extensionsUsed"], pointer_extension);
        }
    }
    return accessors.pack(std::move(json), container);
}

} // namespace troupe::scene
