#include "audio/header.hpp"
#include "core/bytes/bits.hpp"
#include "core/bytes/checksum.hpp"
#include "core/paths.hpp"
#include "sadx/dub_data.hpp"
#include "scene/gltf/gltf.hpp"
#include "sonic/documents.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/source.hpp"
#include "sonic/head/head.hpp"
#include "sonic/head/scene.hpp"
#include "sonic/mod/dub_data.hpp"
#include "sonic/mod/mod.hpp"
#include "sonic/subtitles/translator.hpp"
#include "sonic/texture/pack.hpp"
#include "sonic/texture/prs.hpp"
#include "sonic/texture/pvm.hpp"
#include "sonic/voices/bank.hpp"
#include "sonic/voices/packing.hpp"
#include "support/fuzz.hpp"
#include "troupe/core/limits.hpp"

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
    const auto written = accepted([&] { return write_motion(motion); });
    // Only an old layout has room for a long label, and an edit may have outgrown that layout.
    require(written ? read_motion(as_file(*written)) == motion : motion.label.size() > limits::sonic_label_bytes,
            "a motion reads back equal");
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
void export_head(const Head& head, const Model& pupils = {}) {
    const ExportSettings settings{.clips = {{"turn", event_rate, {{true, 0, 1, 0}, {true, 0, 1, 1}}}},
                                  .looks = {{{0, {"dot", 1, 1, Bytes(4)}}}, pupils}};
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
            export_head(*head, accepted([&] { return read_pupils(*program, character); }).value_or(Model{}));
        }
    }
}

bool is_same_speaker(sadx::Speaker dlls, std::optional<Character> tools) {
    return dlls == sadx::Speaker::nobody ? !tools : tools == dubbed_faces.at(static_cast<std::size_t>(dlls) - 1);
}

void require_same_voice(const sadx::Voice& dlls, const DubVoice& tools) {
    require(dlls.is_dubbed && dlls.milliseconds == tools.milliseconds && is_same_speaker(dlls.speaker, tools.speaker) &&
                static_cast<int>(dlls.policy) == static_cast<int>(tools.policy) &&
                static_cast<int>(dlls.mood) == (tools.mood ? static_cast<int>(*tools.mood) + 1 : 0),
            "the DLL and the tool read the same voice");
    for (std::size_t mood = 0; mood < tools.steps.size(); ++mood) {
        require(
            std::equal(dlls.steps[mood].begin(), dlls.steps[mood].end(), tools.steps[mood].begin(),
                       tools.steps[mood].end(),
                       [](sadx::Step a, Step b) {
                           return Step{static_cast<std::int8_t>(a.ticks), static_cast<std::int8_t>(a.expression)} == b;
                       }),
            "the DLL and the tool read the same steps");
    }
}

void read_as_tool_and_dll(const Bytes& bytes) {
    const auto dub = std::make_unique<sadx::Dub>();
    const sadx::Refusal refusal = sadx::parse_dub(bytes.data(), static_cast<std::uint32_t>(bytes.size()), *dub);
    const auto data = accepted([&] { return read_dub_data(as_file(bytes)); });
    require(data.has_value() == (refusal.cause == nullptr), "the DLL and the tool refuse the same files");
    if (!data) {
        return;
    }
    require(write_dub_data(*data) == bytes, "a dub's data is written as it was read");
    for (const DubVoice& voice : data->voices) {
        require_same_voice(dub->voice(static_cast<sadx::Language>(voice.language), voice.id), voice);
    }
    for (std::size_t id = 0; id < data->speakers.size(); ++id) {
        require(is_same_speaker(dub->stock_speakers[id], data->speakers[id]), "both read the same speakers");
    }
}

/// A dub's data file: as it is, and with its checksum mended, which a fuzzer would never guess.
void dub_data(ByteView input) {
    constexpr std::size_t checksum_at = 12;
    constexpr std::size_t body_at = 16;
    Bytes bytes = to_bytes(input);
    read_as_tool_and_dll(bytes);
    if (bytes.size() >= body_at) {
        const std::uint32_t checksum = in_order(crc32(input.subspan(body_at)), Endian::little);
        std::memcpy(&bytes[checksum_at], &checksum, sizeof checksum);
        read_as_tool_and_dll(bytes);
    }
}

/// A few bytes of PNG or VQ may stand for many pixels, and would only slow the run.
void decode_small(std::span<const Texture> textures) {
    if (!accepted([&] { return check_pixel_limit(textures, 1U << 18U), true; })) {
        return;
    }
    for (const Texture& texture : textures) {
        if (const auto picture = accepted([&] { return decode_texture(texture.file); })) {
            const auto stored = accepted([&] { return for_console(texture.file, Console::gamecube, false); });
            require(!stored || decode_texture(stored->chunk).rgba == picture->rgba, "a GVR keeps every pixel");
            static_cast<void>(accepted([&] { return for_console(texture.file, Console::dreamcast, true); }));
        }
    }
}

/// PVM, GVM and PVMX archives, a pack's index, and lone PVR, GVR and DDS pictures.
void textures(ByteView input) {
    const File file = as_file(input);
    decode_small(std::vector<Texture>{{"lone", file}});
    if (const auto pvm = accepted([&] { return read_pvm(file); })) {
        require(write_pvm(*pvm, "").read() == to_bytes(input), "a PVM is written as it was read");
        decode_small(textures_of(*pvm));
    }
    if (const auto pvmx = accepted([&] { return read_pvmx(file); })) {
        const auto again = accepted([&] { return write_pvmx(*pvmx, ""); });
        require(!again || read_pvmx(*again).size() == pvmx->size(), "a PVMX reads back with all of its textures");
        decode_small(*pvmx);
    }
    if (const auto pack = accepted([&] { return read_pack(file, NoFiles()); })) {
        decode_small(*pack);
    }
}

void compression(ByteView input) {
    static_cast<void>(accepted([&] { return unpack_prs(input); }));
    require(unpack_prs(pack_prs(input)) == to_bytes(input), "PRS unpacks to what was packed");
}

std::optional<Bytes> content_of(const Bank& bank, std::size_t index) {
    return accepted([&] { return bank.member(index).read(); });
}

/// AFS archives, DAT banks, their packed members, and the headers of WMA and ADX.
void voices(ByteView input) {
    constexpr std::size_t most_compared = 16;
    const File file = as_file(input);
    static_cast<void>(accepted([&] { return audio::seconds_in_header(file); }));
    if (is_packed_member(file)) {
        static_cast<void>(accepted([&] { return unpack_member(input); }));
    }
    const auto bank = accepted([&] { return read_bank(file); });
    if (!bank) {
        return;
    }
    require(write_bank(*bank, {}).read() == to_bytes(input), "a bank is written as it was read");
    static_cast<void>(Directory(members_of(*bank)));
    const std::size_t count = std::min(bank->entries.size(), most_compared);
    std::map<std::size_t, File> changes;
    for (std::size_t i = input.back() % 2; i < count; i += 1 + input.size() % 2) {
        changes.emplace(i, File("new", Bytes(i * 701 % 2100, 'n')));
    }
    // A change may leave the members that share bytes with too small a file.
    if (const auto again = accepted([&] { return read_bank(write_bank(*bank, changes)); })) {
        for (std::size_t i = 0; i < count; ++i) {
            require(content_of(*again, i) == (changes.contains(i) ? changes.at(i).read() : content_of(*bank, i)),
                    "a bank has its new members, and all the others");
        }
    }
}

File example_file(std::string_view name) {
    const std::vector<File> files = project_files("examples/sonic/game", "game");
    return *std::find_if(files.begin(), files.end(), [&](const File& file) { return file.path().ends_with(name); });
}

/// `parts` are `mod.ini`, the list of subtitles, each language's file, the list of painted letters, and translations.
void translate_into_mod(std::span<const std::string_view> parts) {
    static const std::vector<Subtitle> stock = read_all_subtitles(Executable(example_file("/sonic.exe")));
    static const File font = example_file("/FONTDATA1.BIN");
    std::map<std::string, File> written;
    const ModFiles files = [&](const std::string& place) -> std::optional<File> {
        if (const auto own = written.find(comparable_path(place)); own != written.end()) {
            return own->second;
        }
        const std::size_t part = place.ends_with(".ini") ? 1 : (place.ends_with(".txt") ? 2 : 3);
        if (parts[part].empty() || place.find('_', place.find('/')) != std::string::npos ||
            place.starts_with("troupe_text")) {
            return std::nullopt;
        }
        return place == font_place ? font : File(place, to_bytes(parts[part]));
    };
    std::vector<sheets::SheetRow> sheet(stock.size());
    std::vector<const sheets::SheetRow*> rows(stock.size());
    for (std::size_t i = 0; i < rows.size() && i + 4 < parts.size(); ++i) {
        sheet[i].translation = parts[i + 4];
        rows[i] = &sheet[i];
    }
    Ini ini(parts[0]);
    const auto choice = static_cast<Language>(parts[4].size() % language_names.size());
    const auto changes = accepted([&] {
        static_cast<void>(check(ModText(files, ini)));
        Translator translator({stock, font, files, ini},
                              {choice, parts.size() % 2 == 0 ? std::nullopt : std::optional(Language::german)});
        static_cast<void>(translator.wordings(true));
        static_cast<void>(translator.translate(rows, {.wrap = parts[4].size() % 2 == 0}));
        static_cast<void>(translator.pages(0));
        return translator.changes(ini);
    });
    for (const Output& file : changes.value_or(std::vector<Output>())) {
        written.insert_or_assign(comparable_path(file.path), File(file.path, file.bytes));
    }
    static_cast<void>(accepted([&] { return check(ModText(files, Ini(ini.text()))); }));
}

/// The tables of `sonic.exe`, or the files of a mod with a translation for it, each ended by a form feed.
void subtitles(ByteView input) {
    if (as_text(input).starts_with("MZ")) {
        static_cast<void>(accepted([&] { return read_all_subtitles(Executable(as_file(input))); }));
        return;
    }
    const std::vector<std::string_view> parts = split(as_text(input), '\f');
    if (parts.size() < 5 || parts.size() > 16) {
        return;
    }
    if (const auto entries = accepted([&] { return read_entries(parts[2]); })) {
        require(read_entries(write_entries(*entries)) == *entries, "a language's file reads back equal");
    }
    Ini ini(parts[1]);
    ini.add_missing(Ini(parts[0]));
    ini.set("EV0001", "filename", ini_text(parts[4]));
    require(Ini(ini.text()).get("EV0001", "filename") == ini.get("EV0001", "filename"), "an INI value reads back");
    translate_into_mod(parts);
}

} // namespace

std::vector<Target> targets() {
    return {{"sonic_heads", heads},       {"sonic_faces", faces},        {"sonic_programs", programs},
            {"sonic_textures", textures}, {"sonic_prs", compression},    {"sonic_dub_data", dub_data},
            {"sonic_voices", voices},     {"sonic_subtitles", subtitles}};
}

} // namespace troupe::fuzz
