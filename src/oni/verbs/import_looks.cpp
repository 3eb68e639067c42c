#include "image/tga.hpp"
#include "oni/body/body.hpp"
#include "oni/body/character.hpp"
#include "oni/level/linking.hpp"
#include "oni/source/collada.hpp"
#include "oni/templates/fields_json.hpp"
#include "oni/verbs/import.hpp"
#include "oni/verbs/outputs.hpp"

namespace troupe::oni::verbs {
namespace {

image::Image flat_image(const glm::vec4& linear) {
    constexpr std::uint32_t side = 8;
    const glm::vec4 color =
        glm::round(glm::pow(glm::clamp(linear, 0.0F, 1.0F), glm::vec4(glm::vec3(1 / 2.2F), 1)) * 255.0F);
    image::Image image{"", side, side};
    for (std::uint32_t i = 0; i < side * side * 4; ++i) {
        image.rgba.push_back(static_cast<std::uint8_t>(color[static_cast<int>(i % 4)]));
    }
    return image;
}

/// Nothing if the material has no picture, or if a COLLADA file's is missing.
std::optional<image::Image> picture_of(const Import& import, const scene::Material& material) {
    if (!material.missing_image.empty()) {
        fail("the picture of the material {} can't be read: {}. Export a .glb with PNG or JPEG pictures inside it",
             in_quotes(material.name), material.missing_image);
    }
    if (material.image) {
        return import.scene.images[*material.image];
    }
    const auto path = material.extras.find(collada_picture_key);
    if (path == material.extras.end() || !path->is_string()) {
        return std::nullopt;
    }
    const std::optional<File> file = find_reference(import.input, path->get<std::string>(), import.job.files);
    if (!file) {
        import.warn(rules::missing_picture, material.name,
                    "its picture {} was not found, so no texture was made from it",
                    in_quotes(path->get<std::string>()));
        return std::nullopt;
    }
    return within(file->path(), [&] { return image::read_picture(*file); });
}

Asset texture_of(const Import& import, const scene::Material& material, const std::string& name, image::Image image) {
    const Entry* base = import.base.find(name);
    if (base != nullptr) {
        keep_reflectivity(base->open().subject(), image);
    }
    Asset asset = import_texture(import.job, name, image, base);
    if (const auto map = material.extras.find(environment_map_key);
        base == nullptr && map != material.extras.end() && map->is_string()) {
        set_environment_map(asset.file, map->get<std::string>());
    }
    return asset;
}

/// A material that is named like a texture keeps that name, so that it replaces or links the game's own.
/// Returns the texture's name, or an empty one if there is none to link.
std::string import_material(const Import& import, std::size_t index, const std::string& stem,
                            std::vector<Asset>& assets) {
    const scene::Material& material = import.scene.materials[index];
    const bool names_texture = material.name.starts_with("TXMP");
    std::string name =
        names_texture ? without_copy_number(material.name)
                      : fmt::format("TXMP{}_{}", stem, material.name.empty() ? std::to_string(index) : material.name);
    if (std::any_of(assets.begin(), assets.end(), [&](const Asset& asset) { return asset.name == name; })) {
        return name;
    }
    if (std::optional<image::Image> picture = picture_of(import, material)) {
        add_if_changed(import, assets, texture_of(import, material, name, *std::move(picture)));
    } else if (material.extras.contains(collada_picture_key)) {
        return names_texture ? name : "";
    } else if (!names_texture) {
        import.warn(rules::no_picture, material.name, "this material has no picture, so {} is only one flat colour",
                    printable(name));
        add_if_changed(import, assets,
                       import_texture(import.job, name, flat_image(material.color), import.base.find(name)));
    } else if (import.base.find(name) == nullptr) {
        import.warn(
            rules::no_picture, material.name,
            "this material has no picture, so no texture was made. The body has one there only if the game has {}",
            printable(name));
    }
    return name;
}

std::string texture_list_name(const Import& import, const std::string& body_name) {
    const RigNotes& notes = import.rig.notes;
    if (notes.body == body_name && !notes.textures.empty()) {
        return with_tag("TRMA", notes.textures);
    }
    const Entry* body = notes.body.empty() ? import.base.find(body_name) : nullptr;
    const Entry* list = body != nullptr ? textures_for(import.base, *body) : nullptr;
    return list != nullptr ? list->name : "TRMA" + body_name.substr(4);
}

void import_textures(const Import& import, const std::string& body_name, std::vector<Asset>& assets) {
    const std::string name = texture_list_name(import, body_name);
    const Entry* base = import.base.find(name);
    Asset trma{name, base != nullptr ? base->open().file : InstanceFile{.instances = {new_instance("TRMA", name)}}};

    std::map<std::size_t, std::string> textures;
    std::vector<std::string> bare;
    std::vector<std::uint32_t> links = integers_of(trma.subject(), "textures");
    links.resize(import.imported.materials.size());
    bool has_any = false;
    for (std::size_t bone = 0; bone < links.size(); ++bone) {
        if (const scene::Link material = import.imported.materials[bone]) {
            if (!textures.contains(*material)) {
                textures[*material] = import_material(import, *material, body_name.substr(4), assets);
            }
            links[bone] = textures[*material].empty() ? links[bone] : link_to(trma.file, textures[*material]);
            has_any = has_any || !textures[*material].empty();
        } else if (links[bone] == 0 && !import.imported.body.bones[bone].geometry.triangles.empty()) {
            bare.push_back(bone_name(bone, links.size()));
        }
    }
    if (!bare.empty() && (has_any || import.base.find(body_name) == nullptr)) {
        import.warn(rules::no_picture, body_name, "these bones have no material, so they get no texture: {}",
                    joined(bare, ", "));
    }
    if (has_any && links != integers_of(trma.subject(), "textures")) {
        set_fields(trma.subject(), Json{{"textures", links}});
        assets.push_back({name, unpack(trma.file, 0)});
    }
}

/// Replaces one level of detail, and without `--lod` every level that shares its TRCM. Meshes that didn't change stay.
Asset import_levels(const Import& import, const std::string& name, const Entry* base) {
    const Body& body = import.imported.body;
    const std::size_t lod = import.job.options.get(option::lod).value_or(import.rig.notes.lod);
    InstanceFile file{.instances = {new_instance("TRBS", name)}};
    std::vector<std::uint32_t> kept;
    if (base != nullptr) {
        file = import.base.gather(std::array{base}, {"TRCM", "M3GM"});
        const Body old = read_body(file, 0, lod);
        kept = integers_of(require(file, level_of_detail(file, 0, lod), "geometry"), "meshes");
        bool same = old.bones.size() == body.bones.size();
        for (std::size_t bone = 0; bone < std::min(kept.size(), body.bones.size()); ++bone) {
            kept[bone] = same_geometry(old.bones[bone].geometry, body.bones[bone].geometry) ? kept[bone] : 0;
            same = same && kept[bone] != 0 &&
                   glm::distance(to_glm(old.bones[bone].translation), to_glm(body.bones[bone].translation)) < 1e-3F;
        }
        if (same) {
            return {name, base->open().file};
        }
    }
    const std::uint32_t trcm = add_body(file, body, kept);
    if (name.starts_with("TRCM")) {
        return {name, Asset{name, unpack(file, file.instances.size() - 1)}.renamed()};
    }
    std::vector<std::uint32_t> levels = integers_of(file.instances[0], "levels");
    if (base == nullptr || !import.job.options.has(option::lod)) {
        std::replace(levels.begin(), levels.end(), std::uint32_t{levels[lod]}, trcm);
    }
    levels[lod] = trcm;
    set_fields(file.instances[0], Json{{"levels", levels}});
    return {name, unpack(file, 0)};
}

/// The body that the base has alone, or that its only character uses.
std::string only_body_of(Library& base) {
    const std::vector<const Entry*> bodies = base.given({"TRBS", "TRCM"});
    const std::vector<const Entry*> characters = base.given({"ONCC"});
    if (bodies.size() == 1 || characters.size() != 1) {
        return bodies.size() == 1 ? bodies.front()->name : "";
    }
    const InstanceFile file = characters.front()->open().file;
    return name_behind(file, integer_of(file.instances[0], "body_set"));
}

} // namespace

void add_if_changed(const Import& import, std::vector<Asset>& assets, Asset asset) {
    const Entry* old = import.base.find(asset.name);
    if (old == nullptr || old->open().file != asset.file) {
        assets.push_back(std::move(asset));
    }
}

std::vector<Asset> import_looks(const Import& import, const std::string& name) {
    if (triangle_count(import.imported.body) == 0) {
        fail("it has no mesh on its bones to make a body of");
    }
    import.job.add_findings(import.imported.findings, import.input.path());
    const Entry* base = base_entry(import.job, import.base, name);
    std::vector<Asset> assets{import_levels(import, name, base)};
    import_textures(import, base != nullptr ? base->name : name, assets);
    import.job.report.text +=
        fmt::format("{}: {}\n", printable(name), counted(triangle_count(import.imported.body), "triangle"));
    return assets;
}

std::string body_name_of(const Import& import) {
    const auto as_body = [](const std::string& name) { return is_body_name(name) ? name : "TRBS" + name; };
    if (!import.rig.notes.body.empty()) {
        return as_body(import.rig.notes.body);
    }
    // Blender drops the notes unless it is asked to keep them, but an export's mesh has the body's name too.
    std::string own = as_body(name_from_path(import.input.path()));
    std::string meshed;
    for (const scene::Node& node : import.scene.nodes) {
        if (node.skin && node.mesh && is_body_name(import.scene.meshes[*node.mesh].name)) {
            meshed = without_copy_number(import.scene.meshes[*node.mesh].name);
        }
    }
    if (!import.is_alone) {
        const std::vector<std::string>& owners = import.rig.owner_names;
        return !meshed.empty()
                   ? meshed
                   : fmt::format("{}_{}", own,
                                 owners.empty() ? std::to_string(import.rig.joints[0].node) : owners.front());
    }
    for (const std::string& name :
         {own, meshed, import.job.options.has(option::base) ? only_body_of(import.base) : ""}) {
        if (is_body_name(name) && import.base.find(name) != nullptr) {
            return name;
        }
    }
    return own;
}

std::int64_t option::parse_pixel_format(std::string_view text) {
    return select_named(*field_of("TXMP", "format").names, text, "choice").value;
}

Asset import_texture(const Job& job, const std::string& name, const image::Image& image, const Entry* base) {
    Asset asset{name, base != nullptr ? base->open().file : InstanceFile{.instances = {new_texture(name, image)}}};
    TextureOptions options{job.options.get(option::pixel_format)};
    if (job.options.has(option::no_mipmaps)) {
        options.mipmaps = false;
    }
    write_texture(asset.subject(), image, options);
    return asset;
}

} // namespace troupe::oni::verbs
