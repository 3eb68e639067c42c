#include "core/bytes/bits.hpp"
#include "core/bytes/zip.hpp"
#include "core/json/json.hpp"
#include "core/paths.hpp"
#include "core/text/csv.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "scene/gltf/gltf.hpp"
#include "scene/mouth/speech.hpp"
#include "scene/retarget/humanoid.hpp"
#include "support/fuzz.hpp"

namespace troupe::fuzz {
namespace {

/// The readers of text that every engine shares.
void text(ByteView input) {
    require(is_utf8(decode_text(input)), "decoded text is UTF-8");
    require(printable(printable(as_text(input))) == printable(as_text(input)), "printable text has no control code");
    require(path_inside("", safe_file_name(as_text(input))) == safe_file_name(as_text(input)),
            "a safe name is one part");

    if (const auto json = accepted([&] { return read_json(as_file(input)); })) {
        require(format_json(parse_json(format_json(*json))) == format_json(*json), "JSON reads back equal");
    }
    constexpr std::array<std::string_view, 2> columns{"time", "opening"};
    static_cast<void>(accepted([&] { return read_csv_numbers(as_file(input), columns); }));
}

void zip(ByteView input) {
    static_cast<void>(accepted([&] {
        const std::vector<File> members = read_zip(as_file(input));
        for (const File& member : members) {
            require(member.read().size() == member.size(), "a member has the size that is listed");
        }
        return members.size();
    }));
}

void gltf(ByteView input) {
    const auto read = accepted([&] { return scene::read_gltf(as_file(input), NoFiles()); });
    if (!read) {
        return;
    }
    for (const scene::Clip& clip : read->clips) {
        static_cast<void>(scene::world_matrices(*read, clip, scene::end_time(clip) / 3));
    }
    // Numbers near a float's limit may overflow as they are made unit length, which the writer refuses.
    if (const auto written = accepted([&] { return scene::write_gltf(*read, scene::Container::glb); })) {
        const scene::Scene again = scene::read_gltf(as_file(*written), NoFiles());
        require(again.nodes.size() == read->nodes.size(), "every node is kept");
        for (std::size_t i = 0; i < again.nodes.size(); ++i) {
            require(again.nodes[i].name == read->nodes[i].name && again.nodes[i].parent == read->nodes[i].parent &&
                        again.nodes[i].local.translation == read->nodes[i].local.translation,
                    "a node reads back equal");
        }
    }
}

/// Every mouth rig of a model speaks, in a new clip and in its first one.
void avatar(ByteView input) {
    const auto model = accepted([&] { return scene::open_gltf(as_file(input), NoFiles()); });
    const auto rigs = model ? accepted([&] { return scene::find_rigs(JsonView(model->json)); }) : std::nullopt;
    if (!rigs) {
        return;
    }
    static_cast<void>(
        accepted([&] { return scene::vrm_roles(model->json, JsonView(model->json).items_of("nodes").size()); }));
    const std::array lines{scene::SpokenLine{"line", {{}, {.jaw = 1, .lips = 1, .vowels = {1}}, {}}}};
    for (const scene::MouthRig& rig : *rigs) {
        for (const scene::SpeechTiming& timing : {scene::SpeechTiming(), scene::SpeechTiming{.clip = "Idle"}}) {
            const auto written =
                accepted([&] { return add_speech(*model, NoFiles(), rig, lines, timing, scene::Container::glb); });
            if (written) {
                const scene::GltfDocument again = scene::open_gltf(as_file(*written), NoFiles());
                require(scene::find_rigs(JsonView(again.json)).size() >= rigs->size(), "a model keeps its rigs");
            }
        }
    }
    if (scene::is_vrm_animation(JsonView(model->json))) {
        static_cast<void>(
            accepted([&] { return add_speech_to_vrma(*model, NoFiles(), scene::vowel_expressions(), lines[0], {}); }));
    }
}

} // namespace

std::vector<Target> targets() {
    return {{"text", text}, {"zip", zip}, {"gltf", gltf}, {"avatar", avatar}};
}

} // namespace troupe::fuzz
