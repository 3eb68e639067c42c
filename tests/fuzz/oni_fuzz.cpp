#include "core/bytes/bits.hpp"
#include "image/tga.hpp"
#include "oni/body/body.hpp"
#include "oni/body/body_import.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/instances_xml.hpp"
#include "oni/level/linking.hpp"
#include "oni/level/patch.hpp"
#include "oni/motion/derived.hpp"
#include "oni/motion/motion_import.hpp"
#include "oni/motion/retarget.hpp"
#include "oni/package/package.hpp"
#include "oni/source/xml_sources.hpp"
#include "oni/templates/fields.hpp"
#include "oni/texture/texture.hpp"
#include "scene/gltf/gltf.hpp"
#include "scene/retarget/bvh.hpp"
#include "support/fuzz.hpp"

namespace troupe::fuzz {
namespace {

using namespace oni;

/// Longer animations and larger files take the same paths, only more slowly.
constexpr std::int64_t most_frames = 300;
constexpr std::size_t most_bytes = 256U << 10U;

InstanceFile reread(const FileSet& bytes) {
    return read_instances(as_file(bytes[main_file]), as_file(bytes[raw_file]), as_file(bytes[sep_file]));
}

/// A chain of bare bones.
Body body_for(const Motion& motion) {
    Body body;
    for (std::size_t bone = 0; bone < motion.tracks.size(); ++bone) {
        body.bones.push_back({bone == 0 ? 0 : bone - 1, {1, 0, 0}});
        body.order.push_back(bone);
    }
    return body;
}

/// What a file with faults may refuse, though only with an Error.
void use(const InstanceFile& file, std::size_t index) {
    const Instance& instance = file.instances[index];
    if (instance.is_placeholder()) {
        return;
    }
    if (instance.tag == "TRBS" || instance.tag == "TRCM") {
        static_cast<void>(accepted([&] { return read_body(file, index); }));
    } else if (instance.tag == "TXMP") {
        static_cast<void>(accepted([&] { return read_texture(instance); }));
    } else if (instance.tag == "TRAM" && integer_of(instance, "frames") <= most_frames) {
        if (const auto motion = accepted([&] { return read_motion(instance); })) {
            require(play(body_for(*motion), instance, &instance).ticks == motion->frames, "every frame is played");
        }
    }
}

void exercise(const InstanceFile& file) {
    std::size_t size = 0;
    for (const Instance& instance : file.instances) {
        size += stored_size(instance);
    }
    if (size > most_bytes) {
        return;
    }
    static_cast<void>(check(file));
    for (std::size_t index = 0; index < file.instances.size(); ++index) {
        use(file, index);
    }
    static_cast<void>(accepted([&] { return pack_level(std::span(&file, 1), "level0_fuzz.dat", Layout::mac); }));
    require(reread(write_instances(file)).instances == file.instances, "the bytes read back equal");
    if (const auto json = accepted([&] { return to_json(file); })) {
        const Json parsed = parse_json(format_json(*json));
        require(instances_from_json(JsonView(parsed)).instances == file.instances, "the JSON reads back equal");
    }
}

/// A level's offsets into its `.raw` and `.sep` point into the same input.
void container(ByteView input) {
    const File file = as_file(input);
    if (const auto read = accepted([&] { return read_instances(file, file, file); })) {
        require(write_instances(*read)[main_file] == to_bytes(input), "a file is written as it lay");
        exercise(*read);
    }
}

void text(ByteView input) {
    const File file = as_file(input, "TRAMfuzz.xml");
    const auto read = accepted([&] {
        if (is_onisplit_xml(file)) {
            return read_xml(file, NoFiles(), Collada::without_motion);
        }
        const Json json = read_json(file);
        return instances_from_json(JsonView(json));
    });
    if (read) {
        exercise(*read);
    }
}

void gltf(ByteView input) {
    const auto imported = accepted([&] {
        const scene::Scene scene = scene::read_gltf(as_file(input), NoFiles());
        const Rig rig = find_rig(scene);
        const Body body = import_body(scene, rig).body;
        InstanceFile file{.instances = {new_instance("TRAM", "TRAMfuzz")}};
        for (const scene::Clip& clip : scene.clips) {
            if ((scene::end_time(clip) - scene::start_time(clip)) * frame_rate <= most_frames) {
                import_motion(file.instances[0], scene, rig, clip, default_tolerance);
                recompute_derived(file.instances[0], body);
                break;
            }
        }
        add_body(file, body);
        return write_instances(file);
    });
    if (imported) {
        exercise(reread(*imported));
    }
}

/// Whatever is put into a level comes out again, and the level's other members stay as they were.
void patch(ByteView input) {
    const File file = as_file(input);
    const auto old = accepted([&] { return Archive(file, file, file); });
    if (!old || old->descriptors.empty()) {
        return;
    }
    InstanceFile added{.instances = {new_instance("TRAC", "TRACfuzz")}};
    const std::uint32_t parent = link_to(added, "TRACparent");
    set_integer(added.instances[0], "parent", parent);
    const auto level = accepted([&] {
        const std::array files{added, unpack(*old, 0)};
        const LevelFiles patched =
            patch_level(*old, std::span(files).first(files[1].instances[0].is_named() ? 2 : 1), 3);
        return Archive(patched[main_file].value(), patched[raw_file], patched[sep_file]);
    });
    if (level) {
        require(level->descriptors.size() >= old->descriptors.size(), "no instance is dropped");
        static_cast<void>(accepted([&] { return unreached(*level); }));
    }
}

/// A standing body with no meshes.
Body stick_figure() {
    Body body;
    for (const Rig::Joint& joint : character_rig().joints) {
        body.order.push_back(body.bones.size());
        body.bones.push_back({joint.parent, {1, 0, 0}});
    }
    return body;
}

void clip(ByteView input) {
    const File file = as_file(input);
    const auto tram = accepted([&] {
        const scene::Scene scene = scene::is_bvh(file) ? scene::read_bvh(file) : scene::read_gltf(file, NoFiles());
        const scene::Clip first = scene.clips.empty() ? scene::Clip() : scene.clips.front();
        const scene::Humanoid match = scene::match_humanoid(scene, first, {});
        require_match(match);
        Instance made = new_instance("TRAM", "TRAMfuzz");
        static_cast<void>(retarget(made, stick_figure(), scene, first, match.nodes, {.end = 0.2}));
        return made;
    });
    if (tram) {
        require(accepted([&] { return read_motion(*tram); }).has_value(), "a retargeted clip can be played");
    }
}

void sources(ByteView input) {
    const File file = as_file(input, "TRBSfuzz.dae");
    Findings findings;
    if (const auto body = accepted([&] { return read_collada_body(file, "TRBSfuzz", findings); })) {
        exercise(reread(write_instances(*body)));
    }
    if (const auto picture = accepted([&] { return image::read_tga(input); })) {
        require(picture->rgba.size() == std::size_t{4} * picture->width * picture->height, "every pixel is there");
    }
    static_cast<void>(accepted([&] { return read_bone_map(file, {.nodes = {{"Hips"}, {"LeftUpLeg"}, {"LeftLeg"}}}); }));
    static_cast<void>(
        accepted([&] { return check_package("24000Fuzz", {}, as_file(write_mod_info(file, {}, "24000Fuzz"))); }));
}

} // namespace

std::vector<Target> targets() {
    return {{"oni_container", container}, {"oni_text", text}, {"oni_gltf", gltf},
            {"oni_patch", patch},         {"oni_clip", clip}, {"oni_sources", sources}};
}

} // namespace troupe::fuzz
