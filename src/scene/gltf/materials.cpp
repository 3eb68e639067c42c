#include "scene/gltf/materials.hpp"

#include "scene/gltf/items.hpp"
#include "scene/gltf/names.hpp"
#include "scene/gltf/rules.hpp"
#include "troupe/core/limits.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace troupe::scene {
namespace {

/// Blender's Mapping node becomes this extension. UVs are scaled, then turned, then moved.
Mapping read_mapping(JsonView use) {
    Mapping mapping{.set = use.get<std::uint32_t>("texCoord", 0)};
    if (const std::optional<JsonView> change = extension_in(use, transform_extension)) {
        const auto [x, y] = finite_numbers<2>(*change, "offset", {0, 0});
        const auto [width, height] = finite_numbers<2>(*change, "scale", {1, 1});
        const float angle = change->get("rotation", 0.0F);
        const glm::vec2 across(std::cos(angle), -std::sin(angle));
        mapping.set = change->get("texCoord", mapping.set);
        mapping.transform = {across * width, glm::vec2(-across.y, across.x) * height, glm::vec2(x, y)};
    }
    return mapping;
}

/// Where a material has the picture of its colour. Older files and Blender's Emission shader use other places.
std::optional<JsonView> colour_texture(JsonView material) {
    const std::optional<JsonView> surface = material.find("pbrMetallicRoughness");
    if (surface && surface->find("baseColorTexture")) {
        return surface->find("baseColorTexture");
    }
    const std::optional<JsonView> older = extension_in(material, "KHR_materials_pbrSpecularGlossiness");
    return older && older->find("diffuseTexture") ? older->find("diffuseTexture") : material.find("emissiveTexture");
}

std::array<Wrap, 2> read_wrap(JsonView sampler) {
    std::array<Wrap, 2> wrap{};
    for (std::size_t axis = 0; axis < wrap.size(); ++axis) {
        const auto* code = std::find(wrap_codes.begin(), wrap_codes.end(), sampler.get(wrap_keys.at(axis), 0));
        wrap.at(axis) = code == wrap_codes.end() ? Wrap::repeat : static_cast<Wrap>(code - wrap_codes.begin());
    }
    return wrap;
}

class MaterialReader {
public:
    MaterialReader(const GltfDocument& document, const AccessorReader& accessors, const FileStore& files, Scene& scene)
        : document_(document), accessors_(accessors), files_(files), scene_(scene),
          textures_(JsonView(document.json).items_of("textures")), images_(JsonView(document.json).items_of("images")),
          samplers_(JsonView(document.json).items_of("samplers")) {}

    Mapping add(JsonView item) {
        Material& material = scene_.materials.emplace_back(
            Material{.name = name_in(item), .double_sided = item.get("doubleSided", false), .extras = extras_of(item)});
        if (const std::optional<JsonView> mode = item.find("alphaMode")) {
            material.alpha = mode->one_of(alpha_modes, "alpha mode").value;
        }
        material.alpha_cutoff = std::max(item.get("alphaCutoff", material.alpha_cutoff), 0.0F);
        material.unlit = extension_in(item, unlit_extension).has_value();
        if (const std::optional<JsonView> surface = item.find("pbrMetallicRoughness")) {
            material.color = glm::make_vec4(finite_numbers<4>(*surface, "baseColorFactor", {1, 1, 1, 1}).data());
        }
        const std::optional<JsonView> use = colour_texture(item);
        if (!use) {
            return {};
        }
        const JsonView texture = textures_[index_into((*use)["index"], textures_.size(), "textures")];
        find_image(material, texture);
        if (const auto sampler = texture.get<std::uint32_t>("sampler", UINT32_MAX); sampler < samplers_.size()) {
            material.wrap = read_wrap(samplers_[sampler]);
        }
        if (!material.image) {
            scene_.findings.push_back(rules::missing_picture.at(
                fmt::format("/materials/{}", scene_.materials.size() - 1),
                "the picture of the material {} isn't read: {}", in_quotes(material.name), material.missing_image));
        }
        return read_mapping(*use);
    }

private:
    void find_image(Material& material, JsonView texture) {
        const Link source = link_in(texture, "source", images_.size(), "images");
        if (!source) {
            const std::optional<JsonView> extensions = texture.find("extensions");
            material.missing_image = extensions && !extensions->members().empty()
                                         ? "it needs " + in_quotes(extensions->members().front().first)
                                         : "the texture names no picture";
            return;
        }
        if (const auto known = decoded_.find(*source); known != decoded_.end()) {
            material.image = known->second;
            return;
        }
        const JsonView item = images_[*source];
        const std::optional<JsonView> uri = item.find("uri");
        if (uri && !(material.missing_image = why_unreadable(document_, uri->as<std::string>(), files_)).empty()) {
            return;
        }
        const Bytes bytes = uri ? load_uri(document_, *uri, files_) : to_bytes(accessors_.view(item["bufferView"]));
        material.image = decoded_[*source] = scene_.images.size();
        scene_.images.push_back(within(fmt::format("/images/{}", *source), [&] { return image::read_image(bytes); }));
        scene_.images.back().name = name_in(item);
        check_limit(pixels_ += scene_.images.back().rgba.size() / 4, limits::image_pixels, "pixels");
    }

    const GltfDocument& document_;
    const AccessorReader& accessors_;
    const FileStore& files_;
    Scene& scene_;
    std::vector<JsonView> textures_;
    std::vector<JsonView> images_;
    std::vector<JsonView> samplers_;
    std::map<std::size_t, std::size_t> decoded_;
    std::uint64_t pixels_ = 0;
};

} // namespace

std::vector<Mapping> read_materials(const GltfDocument& document, const AccessorReader& accessors,
                                    const FileStore& files, Scene& scene) {
    const std::vector<JsonView> items = JsonView(document.json).items_of("materials");
    check_limit(items.size(), limits::members, "materials");
    MaterialReader reader(document, accessors, files, scene);
    std::vector<Mapping> mappings(items.size());
    std::transform(items.begin(), items.end(), mappings.begin(), [&](JsonView item) { return reader.add(item); });
    return mappings;
}

} // namespace troupe::scene
