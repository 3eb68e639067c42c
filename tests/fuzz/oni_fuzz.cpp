#include "core/bytes/bits.hpp"
#include "oni/body/body.hpp"
#include "oni/body/body_import.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/instances_xml.hpp"
#include "oni/level/linking.hpp"
#include "oni/motion/derived.hpp"
#include "oni/motion/motion_import.hpp"
#include "oni/templates/fields.hpp"
#include "oni/texture/texture.hpp"
#include "scene/gltf/gltf.hpp"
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

} // namespace

std::vector<Target> targets() {
    return {{"oni_container", container}, {"oni_text", text}, {"oni_gltf", gltf}};
}

} // namespace troupe::fuzz
