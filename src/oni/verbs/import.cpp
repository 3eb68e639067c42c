#include "oni/verbs/import.hpp"

#include "core/paths.hpp"
#include "oni/body/body.hpp"
#include "oni/body/body_import.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/linking.hpp"
#include "oni/motion/derived.hpp"
#include "oni/motion/motion_import.hpp"
#include "oni/templates/fields_json.hpp"
#include "oni/verbs/outputs.hpp"
#include "oni/verbs/verbs.hpp"
#include "scene/gltf/gltf.hpp"

namespace troupe::oni::verbs {
namespace {

/// What `--like` copies: all that decides when a move plays, and none of what belongs to its frames.
constexpr auto like_fields = std::to_array<std::string_view>(
    {"type", "aiming_type", "from_state", "to_state", "variant", "end_variant", "first_level", "shortcuts", "flags",
     "used_bones", "replaced_bones", "direction", "hard_pause", "soft_pause", "atomic_start", "atomic_end", "end_blend",
     "max_blend"});

/// One glTF file on its way into the game.
struct Import {
    Job& job;
    const Input& input;
    Library& base;
    scene::Scene scene = scene::read_gltf(input, job.files);
    Rig rig = find_rig(scene);
    ImportedBody imported = import_body(scene, rig);

    void warn(std::string code, std::string member, std::string message, std::string fix) const {
        job.warn(std::move(code), {input.path(), std::move(member)}, std::move(message), std::move(fix));
    }
};

std::string with_tag(std::string_view tag, const std::string& name) {
    return name.starts_with(tag) ? name : std::string(tag) + name;
}

/// Blender adds the armature's name to an action's.
std::string clip_name(const Import& import, const scene::Clip& clip) {
    std::string name = without_copy_number(clip.name.substr(clip.name.find_last_of('|') + 1));
    for (const std::string& owner : import.rig.owner_names) {
        const std::string suffix = '_' + without_copy_number(owner);
        name.resize(name.size() - (name.ends_with(suffix) ? suffix.size() : 0));
    }
    return with_tag("TRAM", name.empty() ? name_from_path(import.input.path()) : name);
}

const scene::Clip* find_clip(const Import& import, const std::string& name) {
    for (const scene::Clip& clip : import.scene.clips) {
        if (clip.name == name || equal_ignoring_case(clip_name(import, clip), with_tag("TRAM", name))) {
            return &clip;
        }
    }
    return nullptr;
}

const scene::Clip& select_clip(const Import& import, const std::string& name) {
    const scene::Clip* clip = find_clip(import, name);
    if (clip == nullptr) {
        throw Error(no_such("animation", name, names_in(import.scene.clips)));
    }
    return *clip;
}

/// Reach and height are measured on the meshes: the file's own or, if it has none, those of a body that was given.
Body measuring_body(const Import& import) {
    if (triangle_count(import.imported.body) > 0) {
        return import.imported.body;
    }
    const std::vector<const Entry*> given = import.base.given({"TRBS", "TRCM"});
    const Entry* named = import.base.find(import.rig.notes.body);
    if (const Entry* body = named != nullptr ? named : given.empty() ? nullptr : given.front()) {
        return read_body(import.base.gather(std::array{body}, {"TRCM", "M3GM"}));
    }
    import.warn("tram.no-body", "", "the file has no meshes, so reach and height are measured on the bones alone",
                "Export the mesh too, or add the TRBS as an input.");
    return import.imported.body;
}

void warn_if_coarse(const Import& import, const scene::Clip& clip, const std::string& name) {
    constexpr float blender_default = 1.0F / 24;
    const auto is_coarse = [&](const scene::Track& track) {
        return track.times.size() > 2 && std::abs(track.times[1] - track.times[0] - blender_default) < 1e-4F;
    };
    if (import.scene.generator.find("Blender") != std::string::npos &&
        std::any_of(clip.tracks.begin(), clip.tracks.end(), is_coarse)) {
        import.warn("tram.low-frame-rate", name,
                    "Blender sampled it 24 times a second, so the poses in between are guesses",
                    "Set the scene to 60 frames a second before importing, as troupe's add-on does.");
    }
}

Asset import_clip(const Import& import, const scene::Clip& clip, const std::string& name, const Entry* base) {
    const Job& job = import.job;
    Asset asset{name, base != nullptr ? base->open().file : InstanceFile{.instances = {new_instance("TRAM", name)}}};
    Instance& tram = asset.subject();
    tram.name = job.options.has(option::as) ? name : tram.name;
    if (const std::optional<std::string> like = job.options.get(option::like);
        like && (base == nullptr || !takes_many(job))) {
        const Asset model = import.base.open_file_or_name(*like, "TRAM");
        for (const std::string_view key : like_fields) {
            set_fields(tram, Json{{std::string(key), get_field(model.subject(), key)}});
        }
    } else if (base == nullptr) {
        import.warn("tram.no-type", name, "it is new and has no type or states, so the game would never pick it",
                    "Copy another move's with --like, or give the original as --base.");
    }
    warn_if_coarse(import, clip, name);

    const float tolerance = job.options.value(option::tolerance);
    const bool changed =
        within(in_quotes(clip.name), [&] { return import_motion(tram, import.scene, import.rig, clip, tolerance); });
    if (changed) {
        recompute_derived(tram, measuring_body(import));
    }
    const std::int64_t frames = integer_of(tram, "frames");
    import.job.report.text += fmt::format("{}: {} frames, {}\n", printable(name), frames,
                                          base == nullptr ? "new"
                                          : changed       ? "changed"
                                                          : "same motion");
    import.job.report.json["animations"].push_back({{"name", name}, {"frames", frames}, { "changed", changed }});
    return asset;
}

/// The clip for a single output: the selected one, the output's or the base's namesake, or the only one.
Asset import_one_clip(const Import& import) {
    const Job& job = import.job;
    const std::string wanted = output_name(job, "TRAM", "TRAM");
    const Entry* base = base_entry(job, import.base, wanted);
    const scene::Clip* clip = job.options.has(option::select)
                                  ? &select_clip(import, job.options.all(option::select).back())
                                  : find_clip(import, wanted);
    clip = clip == nullptr && base != nullptr ? find_clip(import, base->name) : clip;
    if (clip == nullptr && import.scene.clips.size() != 1) {
        fail("{}; pick one with --select, or write them all to a folder",
             no_such("animation", base != nullptr ? base->name : wanted, names_in(import.scene.clips)));
    }
    clip = clip == nullptr ? import.scene.clips.data() : clip;
    base = base != nullptr ? base : import.base.find(clip_name(import, *clip));
    return import_clip(import, *clip, output_name(job, "TRAM", base != nullptr ? base->name : clip_name(import, *clip)),
                       base);
}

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

/// Adds an asset unless the base has it already, just as it is.
void add_if_changed(const Import& import, std::vector<Asset>& assets, Asset asset) {
    const Entry* old = import.base.find(asset.name);
    if (old == nullptr || old->open().file != asset.file) {
        assets.push_back(std::move(asset));
    }
}

/// A material that is named like a texture keeps that name, so that it replaces or links the game's own.
std::string import_material(const Import& import, std::size_t index, const std::string& stem,
                            std::vector<Asset>& assets) {
    const scene::Material& material = import.scene.materials[index];
    if (!material.missing_image.empty()) {
        fail("the picture of the material {} isn't read: {}. Export a .glb with PNG or JPEG pictures inside it",
             in_quotes(material.name), material.missing_image);
    }
    const bool names_texture = material.name.starts_with("TXMP");
    std::string name =
        names_texture ? without_copy_number(material.name)
                      : fmt::format("TXMP{}_{}", stem, material.name.empty() ? std::to_string(index) : material.name);
    const bool is_made =
        std::any_of(assets.begin(), assets.end(), [&](const Asset& asset) { return asset.name == name; });
    if (!is_made && (material.image || !names_texture)) {
        const image::Image image = material.image ? import.scene.images[*material.image] : flat_image(material.color);
        add_if_changed(import, assets, import_texture(import.job, name, image, import.base.find(name)));
    }
    return name;
}

void import_textures(const Import& import, const std::string& body_name, std::vector<Asset>& assets) {
    const std::string stem = body_name.substr(4);
    const RigNotes& notes = import.rig.notes;
    const std::string name =
        notes.body == body_name && !notes.textures.empty() ? with_tag("TRMA", notes.textures) : "TRMA" + stem;
    const Entry* base = import.base.find(name);
    Asset trma{name, base != nullptr ? base->open().file : InstanceFile{.instances = {new_instance("TRMA", name)}}};

    std::map<std::size_t, std::string> textures;
    std::vector<std::uint32_t> links = integers_of(trma.subject(), "textures");
    links.resize(import.imported.materials.size());
    for (std::size_t bone = 0; bone < links.size(); ++bone) {
        if (const scene::Link material = import.imported.materials[bone]) {
            if (!textures.contains(*material)) {
                textures[*material] = import_material(import, *material, stem, assets);
            }
            links[bone] = link_to(trma.file, textures[*material]);
        }
    }
    if (!textures.empty() && links != integers_of(trma.subject(), "textures")) {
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

/// The body first, then whichever of its textures and their list differ from the base's.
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

std::string default_body_name(const Import& import) {
    const std::string& noted = import.rig.notes.body;
    return noted.starts_with("TRCM") ? noted
                                     : with_tag("TRBS", noted.empty() ? name_from_path(import.input.path()) : noted);
}

/// A folder or a plug-in gets every clip, and the looks unless the base has them.
std::vector<Asset> import_everything(const Import& import) {
    const Job& job = import.job;
    std::vector<const scene::Clip*> clips;
    for (const std::string& name : job.options.all(option::select)) {
        clips.push_back(&select_clip(import, name));
    }
    std::vector<Asset> assets;
    const std::string body = default_body_name(import);
    if (clips.empty() && triangle_count(import.imported.body) > 0 &&
        (!job.options.has(option::base) || import.base.find(body) != nullptr)) {
        for (Asset& asset : import_looks(import, body)) {
            add_if_changed(import, assets, std::move(asset));
        }
    }
    for (const scene::Clip& clip : import.scene.clips) {
        if (clips.empty() || std::count(clips.begin(), clips.end(), &clip) > 0) {
            const std::string name = clip_name(import, clip);
            assets.push_back(import_clip(import, clip, name, import.base.find(name)));
        }
    }
    return assets;
}

/// The tag of a single output: from its name, or else from the base, or else from what the file has.
std::string wanted_tag(const Import& import) {
    const Job& job = import.job;
    const std::string base = job.base && !import.base.given().empty() && job.base->format != level_format
                                 ? import.base.given().front().name
                                 : "";
    for (const std::string& name :
         {job.options.get(option::as).value_or(""), name_from_path(job.request.output), base}) {
        if (name.starts_with("TRAM") || name.starts_with("TRBS") || name.starts_with("TRCM")) {
            return name.substr(0, 4);
        }
    }
    const bool picks_clip = job.options.has(option::select) || job.options.has(option::like);
    if (name_of_file(job.request.output).starts_with("ONCC") || (import.scene.clips.size() > 1 && !picks_clip)) {
        fail_usage("name the output TRAM….oni for one animation or TRBS….oni for the body; or write everything to a "
                   "folder, or to a plug-in such as level0_mymod.dat");
    }
    return import.scene.clips.empty() ? "TRBS" : "TRAM";
}

} // namespace

std::int64_t option::parse_pixel_format(std::string_view text) {
    return select_named(*field_of("TXMP", "format").names, text, "choice").value;
}

bool is_own_export(const Job& job) {
    const auto has_notes = [](const scene::Node& node) { return node.extras.contains("troupe"); };
    const std::vector<Input> scenes = job.inputs_of({"gltf"});
    return std::any_of(scenes.begin(), scenes.end(), [&](const Input& input) {
        const scene::Scene scene = scene::read_gltf(input, job.files);
        return std::any_of(scene.nodes.begin(), scene.nodes.end(), has_notes);
    });
}

const Entry* base_entry(const Job& job, Library& base, const std::string& name) {
    const bool is_single = job.base && job.base->format != level_format && !base.given().empty() && !takes_many(job);
    return is_single && name.starts_with(base.given().front().tag()) ? &base.given().front() : base.find(name);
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

std::vector<Asset> import_gltf(Job& job, const Input& input, Library& base) {
    const Import import{job, input, base};
    job.add_findings(import.scene.findings, input.path());
    if (takes_many(job) && !job.options.has(option::as)) {
        return import_everything(import);
    }
    const std::string tag = wanted_tag(import);
    if (tag == "TRAM") {
        return {import_one_clip(import)};
    }
    return import_looks(import, output_name(job, tag, tag + default_body_name(import).substr(tag.size())));
}

} // namespace troupe::oni::verbs
