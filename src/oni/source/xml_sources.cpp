#include "oni/source/xml_sources.hpp"

#include "image/tga.hpp"
#include "oni/body/body.hpp"
#include "oni/body/body_import.hpp"
#include "oni/level/linking.hpp"
#include "oni/motion/derived.hpp"
#include "oni/motion/motion_import.hpp"
#include "oni/source/collada.hpp"
#include "oni/templates/fields_json.hpp"
#include "oni/texture/texture.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::oni {
namespace {

File open_reference(const XmlReader& xml, pugi::xml_node node, std::string_view path, const File& file,
                    const FileStore& files) {
    std::optional<File> found = find_reference(file, path, files);
    if (!found) {
        xml.fail_at(node, fmt::format("{} was not found. Put it in the same folder as this file", in_quotes(path)));
    }
    return *std::move(found);
}

/// `pixels` counts those of all its pictures so far.
Instance texture_from(XmlReader& xml, pugi::xml_node node, std::string name, const Json& fields, const File& file,
                      const FileStore& files, std::uint64_t& pixels) {
    const File source = open_reference(xml, node, node.text().get(), file, files);
    const image::Image image = within(source.path(), [&] { return image::read_picture(source); });
    check_limit(pixels += std::uint64_t{image.width} * image.height, limits::image_pixels / 4,
                "pixels in its pictures");
    Instance txmp = new_texture(std::move(name), image);
    set_fields(txmp, fields);
    write_texture(txmp, image, {});
    return txmp;
}

/// Frame 0 is the texture that owns the TXAN, so its link is null.
Instance animation_of(std::size_t frames, std::int64_t ticks) {
    constexpr std::size_t ticks_offset = 0x14;
    const Field& list = find_template("TXAN")->fields.back();
    Instance txan = new_instance("TXAN");
    txan.data.resize(list.offset + frames * list.size);
    store_integer(txan.data, ticks_offset, Kind::u16, ticks);
    store_integer(txan.data, list.count_offset, list.count_kind, static_cast<std::int64_t>(frames));
    for (std::size_t frame = 1; frame < frames; ++frame) {
        store_integer(txan.data, list.offset + frame * list.size, Kind::link, id_of(frame));
    }
    return txan;
}

/// Keeps the keys from frame `start` to frame `end`, of a clip that has one on every frame.
void cut_clip(scene::Clip& clip, float start, float end) {
    for (scene::Track& track : clip.tracks) {
        const auto width = static_cast<std::ptrdiff_t>(track.values.size() / track.times.size());
        const auto last =
            static_cast<std::ptrdiff_t>(std::clamp(end, 0.0F, static_cast<float>(track.times.size() - 1)));
        const auto first = static_cast<std::ptrdiff_t>(std::clamp(start, 0.0F, static_cast<float>(last)));
        track.times.resize(static_cast<std::size_t>(last - first + 1));
        track.values = std::vector(track.values.begin() + first * width, track.values.begin() + (last + 1) * width);
    }
}

} // namespace

InstanceFile read_xml_texture(XmlReader& xml, pugi::xml_node texture, const std::string& name, const File& file,
                              const FileStore& files) {
    constexpr std::size_t most_frames = 1024;
    Json fields = xml.fields(texture, {field_of("TXMP", "flags"), field_of("TXMP", "format")});
    fields["flags"] = fields.value("flags", std::int64_t{0});
    InstanceFile result;
    std::uint64_t pixels = 0;
    for (pugi::xml_node node = xml.find(texture, "Image"); !node.empty(); node = xml.find_next(node)) {
        check_limit(result.instances.size() + 1, most_frames, "pictures");
        result.instances.push_back(
            texture_from(xml, node, result.instances.empty() ? name : "", fields, file, files, pixels));
    }
    if (result.instances.empty()) {
        xml.fail_at(texture, "<Image> is missing");
    }
    const float ticks = xml.find(texture, "Speed").empty() ? 1 : xml.number(texture, "Speed");
    if (ticks < 1 || ticks > std::numeric_limits<std::uint16_t>::max()) {
        xml.fail_at(texture, "its <Speed>, the ticks for each picture, must be from 1 to 65535");
    }
    if (const std::size_t frames = result.instances.size(); frames > 1) {
        set_integer(result.instances.front(), "animation", id_of(frames));
        result.instances.push_back(animation_of(frames, static_cast<std::int64_t>(ticks)));
    }
    if (const std::string map = xml.find(texture, "EnvMap").text().get(); !map.empty()) {
        set_environment_map(result, map);
    }
    return result;
}

void import_xml_motion(XmlReader& xml, pugi::xml_node import, Instance& tram, const File& file,
                       const FileStore& files) {
    const File source = open_reference(xml, import, import.attribute("Path").value(), file, files);
    const float start = xml.find(import, "Start").empty() ? 0 : xml.number(import, "Start");
    const float end = xml.find(import, "End").empty() ? std::numeric_limits<float>::max() : xml.number(import, "End");
    scene::Scene scene = read_collada(source);
    within(source.path(), [&] {
        if (scene.clips.empty()) {
            fail("it has no animation");
        }
        cut_clip(scene.clips.front(), start, end);
        const Rig rig = find_rig(scene);
        import_motion(tram, scene, rig, scene.clips.front(), default_tolerance, LastKey::travel);
        recompute_derived(tram, import_body(scene, rig).body);
    });
}

InstanceFile read_collada_body(const File& file, const std::string& name, Findings& findings) {
    const scene::Scene scene = read_collada(file);
    ImportedBody imported = import_body(scene, find_rig(scene));
    if (triangle_count(imported.body) == 0) {
        fail("it has no mesh on its bones to make a body of");
    }
    findings = std::move(imported.findings);
    InstanceFile result{.instances = {new_instance("TRBS", name)}};
    const std::uint32_t trcm = add_body(result, imported.body);
    set_fields(result.instances[0], Json{{"levels", std::vector(levels_of_detail, trcm)}});
    result = unpack(result, name.starts_with("TRCM") ? result.instances.size() - 1 : 0);
    result.instances[0].name = name;
    result.instances[0].flags = 0;
    return result;
}

} // namespace troupe::oni
