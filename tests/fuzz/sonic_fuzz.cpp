#include "core/bytes/bits.hpp"
#include "scene/gltf/gltf.hpp"
#include "sonic/documents.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/source.hpp"
#include "sonic/head/head.hpp"
#include "sonic/head/scene.hpp"
#include "sonic/mod/mod.hpp"
#include "support/fuzz.hpp"

namespace troupe::fuzz {
namespace {

using namespace sonic;

/// Longer sheets are played only this far, to keep a run short.
constexpr std::uint32_t longest_play = 300;

template <class Parse> auto through_text(const Json& json, Parse parse) {
    const Json again = parse_json(format_json(json));
    return parse(JsonView(again));
}

void require_round_trips(const Model& model) {
    static_cast<void>(check(model));
    require(read_model(as_file(write_model(model))) == model, "a model reads back equal");
    require(through_text(to_json(model), model_from_json) == model, "a model's JSON reads back equal");
}

void require_round_trips(const Motion& motion) {
    static_cast<void>(check(motion));
    require(read_motion(as_file(write_motion(motion))) == motion, "a motion reads back equal");
    require(through_text(to_json(motion), motion_from_json) == motion, "a motion's JSON reads back equal");
}

void require_round_trips(const FaceTable& table) {
    static_cast<void>(check_table(table));
    static_cast<void>(accepted([&] { return play_alone({.string = "ABEQe0"}, table); }));
    static_cast<void>(accepted([&] { return patch_list(stock_pc_table(), table); }));
    require(through_text(to_json(table), [](const JsonView& json) { return table_from_json(json); }) == table,
            "a table reads back equal");
}

/// A head that `check` faults may be refused, but what is exported must be glTF that reads.
void export_head(const Head& head) {
    const ExportSettings settings{.clips = {{"turn", event_rate, {{true, 0, 1, 0}, {true, 0, 1, 1}}}}};
    if (const auto glb = accepted([&] { return write_gltf(to_scene(head, settings), scene::Container::glb); })) {
        static_cast<void>(scene::read_gltf(as_file(*glb), NoFiles()));
    }
}

/// One triangle with two expressions.
Head small_head() {
    const std::vector<Vector> shut = {{0, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const std::vector<Vector> open = {{0, 0, 0}, {0, 2, 0}, {0, 0, 1}};
    const Attach attach{.points = shut, .mesh_sets = {{.polygons = {{.indices = {0, 1, 2}}}}}};
    return {{.nodes = {{.label = "head", .attach = attach}}},
            {.label = "face", .frames = 2, .nodes = {{.points = {{0, shut}, {1, open}}}}}};
}

void sculpt(Head head, const scene::Scene& scene) {
    if (accepted([&] { return apply_scene(head, scene, 1e-4F); })) {
        require_round_trips(head.motion);
    }
}

/// Models and motions, as files and as JSON, and sculpted glTF.
void heads(ByteView input) {
    const File file = as_file(input);
    const auto json = accepted([&] { return read_json(file); });
    if (const auto model = accepted([&] { return json ? model_from_json(JsonView(*json)) : read_model(file); })) {
        require_round_trips(*model);
        static_cast<void>(check_fit(*model, small_head().motion));
        export_head({*model});
    }
    if (const auto motion = accepted([&] { return json ? motion_from_json(JsonView(*json)) : read_motion(file); })) {
        require_round_trips(*motion);
        export_head({small_head().model, *motion});
    }
    if (const auto scene = accepted([&] { return scene::read_gltf(file, NoFiles()); })) {
        sculpt(small_head(), *scene);
        sculpt({.motion = small_head().motion}, *scene);
    }
}

void play_briefly(CueSheet sheet) {
    sheet.ticks = std::min(sheet.ticks.value_or(longest_play), longest_play);
    static_cast<void>(check(sheet));
    static_cast<void>(accepted([&] { return play(sheet, stock_table(), true); }));
}

/// Face strings, the sources that hold them, and the JSON of tables, cue sheets and voice lines.
void faces(ByteView input) {
    const std::string string(as_text(input).substr(0, 16));
    static_cast<void>(letter_faults(string, Character::big, stock_table()));
    play_briefly({.cues = {{.string = string}}});
    static_cast<void>(check(find_face_calls(as_text(input)), Character::sonic, stock_table()));

    const auto json = accepted([&] { return read_json(as_file(input)); });
    if (!json) {
        return;
    }
    if (const auto table = accepted([&] { return table_from_json(JsonView(*json)); })) {
        require_round_trips(*table);
    }
    if (const auto sheet = accepted([&] { return cues_from_json(JsonView(*json)); })) {
        play_briefly(*sheet);
        require(through_text(to_json(*sheet), cues_from_json) == *sheet, "a cue sheet reads back equal");
    }
    if (const auto lines = accepted([&] { return lines_from_json(JsonView(*json)); })) {
        static_cast<void>(check_lines(*lines, stock_table()));
        static_cast<void>(lines_header(*lines) + lines_csv(*lines));
        require(through_text(to_json(*lines, false), lines_from_json) == *lines, "voice lines read back equal");
    }
}

/// The game's own programs.
void programs(ByteView input) {
    const auto program = accepted([&] { return Executable(as_file(input)); });
    if (!program) {
        return;
    }
    if (const std::optional<StoredTable> stored = find_face_table(*program)) {
        require_round_trips(stored->table);
        static_cast<void>(accepted([&] { return patch_list(*stored, stock_table()); }));
    }
    for (const Character character : heads_in(*program)) {
        if (const auto head = accepted([&] { return read_head(*program, character); })) {
            require_round_trips(head->model);
            require_round_trips(head->motion);
            export_head(*head);
        }
    }
}

} // namespace

std::vector<Target> targets() {
    return {{"sonic_heads", heads}, {"sonic_faces", faces}, {"sonic_programs", programs}};
}

} // namespace troupe::fuzz
