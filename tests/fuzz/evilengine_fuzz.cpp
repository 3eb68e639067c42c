#include "core/bytes/bits.hpp"
#include "core/json/json.hpp"
#include "evilengine/character/character_check.hpp"
#include "evilengine/character/character_scene.hpp"
#include "evilengine/character/conversations.hpp"
#include "evilengine/character/talking.hpp"
#include "evilengine/cutscene/tracks.hpp"
#include "evilengine/hip/archive_json.hpp"
#include "evilengine/jaw/jaw_csv.hpp"
#include "evilengine/jaw/jaw_json.hpp"
#include "evilengine/renderware/texture.hpp"
#include "evilengine/text/font_texture.hpp"
#include "evilengine/text/store.hpp"
#include "evilengine/text/subtitle_asset.hpp"
#include "evilengine/text/subtitles.hpp"
#include "evilengine/text/tag_check.hpp"
#include "scene/gltf/gltf.hpp"
#include "support/fuzz.hpp"

#include <algorithm>

namespace troupe::fuzz {
namespace {

using namespace evilengine;

constexpr int slow_frame_rate = 7;
constexpr std::size_t sounds_to_try = 3;

void exercise_table(const JawTable& table) {
    static_cast<void>(check(table));
    static_cast<void>(accepted([&] { return play({&table, 1}, slow_frame_rate); }));
    require(read_jaw(write_jaw(table), table.format) == table, "a table reads back equal");

    JawTable merged = table;
    merge_curves(merged, table);
    require(merged == table, "merging a table's own curves changes nothing");
}

void exercise_stored_table(ByteView bytes, JawFormat likely) {
    if (const auto table = accepted([&] { return read_jaw(bytes, likely); })) {
        exercise_table(*table);
        require(write_jaw(*table) == to_bytes(bytes), "a table is written as it was read");
        AssetNames names;
        const Json json = to_json(*table);
        require(write_jaw(jaw_from_json(JsonView(json), names)) == to_bytes(bytes), "JSON keeps every byte");
    }
}

/// A JAW table as bytes, JSON or CSV.
void jaw(ByteView input) {
    static_cast<void>(is_jaw(as_file(input)));
    exercise_stored_table(input, {input.size() % 3 == 0 ? JawVariant::speaker : JawVariant::classic,
                                  input.size() % 5 == 0 ? Endian::little : Endian::big});

    if (const auto json = accepted([&] { return read_json(as_file(input)); })) {
        AssetNames names;
        if (const auto table = accepted([&] { return jaw_from_json(JsonView(*json), names); })) {
            exercise_table(*table);
        }
        for (const TableAsset& asset :
             accepted([&] { return tables_from_json(JsonView(*json), names); }).value_or(std::vector<TableAsset>{})) {
            exercise_table(asset.table);
        }
    }
    const auto openings = accepted([&] { return read_curve_csv(as_file(input)); });
    if (openings && openings->size() < input.size()) { // Two key frames can stand for hours.
        require(read_curve_csv(as_file(write_curve_csv(*openings))) == *openings, "a CSV curve reads back equal");
    }
}

/// Dubs one sound, and expects to hear the new audio from the saved archive.
void exercise_dubbing(Archive archive, const Sound& old) {
    constexpr std::size_t frames = 30;
    const auto fresh = accepted([&] {
        return encode_sound(old, {11025, old.channels, std::vector<std::int16_t>(frames * old.channels, 1000)});
    });
    const auto saved = !fresh ? std::nullopt : accepted([&] {
        replace_sounds(archive, {&*fresh, 1});
        return write_archive(archive);
    });
    if (saved) {
        Archive again = read_archive(as_file(*saved));
        again.platform = archive.platform; // Scooby-Doo's is a guess from the layout.
        const std::vector<Sound> sounds = read_sounds(again);
        const auto dubbed =
            std::find_if(sounds.begin(), sounds.end(), [&](const Sound& sound) { return sound.id == old.id; });
        require(dubbed != sounds.end() && decode_sound(*dubbed) == decode_sound(*fresh), "a dubbed sound reads back");
    }
}

void exercise_contents(const Archive& archive) {
    static_cast<void>(check(archive));
    static_cast<void>(read_subtitles(std::array{&archive}));
    const auto contents = accepted([&] { return Contents(archive); });
    if (!contents) {
        return;
    }
    static_cast<void>(check_sounds(archive));
    static_cast<void>(format_json(to_json(*contents)));
    for (const TableAsset& asset : contents->tables) {
        exercise_table(asset.table);
    }
    for (std::size_t i = 0; i < std::min(contents->sounds.size(), sounds_to_try); ++i) {
        static_cast<void>(accepted([&] { return decode_sound(contents->sounds[i]); }));
        exercise_dubbing(archive, contents->sounds[i]);
    }
}

/// An archive with the input as its sound table and its text, which spares the fuzzer the container's offsets.
Archive wrapped(ByteView input, Game game, Platform platform) {
    Archive archive = new_archive(game, platform);
    for (const std::string_view type : {"SNDI", "TEXT", "SGRP"}) {
        add_asset(archive, asset_id(type), type, type, to_bytes(input));
    }
    const std::vector<Sound> sounds = accepted([&] { return read_sounds(archive); }).value_or(std::vector<Sound>{});
    if (!sounds.empty() && archive.find(sounds.front().id) == nullptr) {
        add_asset(archive, sounds.front().id, "SNDS", "line", to_bytes(input));
    }
    return archive;
}

/// An archive, or a sound table in any of the four layouts.
void hip(ByteView input) {
    if (!is_archive(as_file(input))) {
        constexpr std::array<std::pair<Game, Platform>, 4> layouts{{{Game::bfbb, Platform::gamecube},
                                                                    {Game::tssm, Platform::gamecube},
                                                                    {Game::tssm, Platform::xbox},
                                                                    {Game::rotu, Platform::ps2}}};
        const auto [game, platform] = layouts[input.empty() ? 0 : input.back() % layouts.size()];
        exercise_contents(wrapped(input, game, platform));
    } else if (const auto archive = accepted([&] { return read_archive(as_file(input)); })) {
        require(write_archive(*archive) == to_bytes(input), "an archive is written as it was read");
        exercise_contents(*archive);

        Archive packed = *archive;
        if (const auto saved = accepted([&] { return repack(packed), write_archive(packed); })) {
            require(read_archive(as_file(*saved)).assets == packed.assets, "a new layout keeps every asset");
        }
    }
}

/// A model or a texture.
void model(ByteView input) {
    if (const auto picture = accepted([&] { return renderware::decode_texture(input); })) {
        require(picture->rgba.size() == std::size_t{4} * picture->width * picture->height, "a texture has its pixels");
    }
    Archive archive = new_archive(Game::bfbb, Platform::gamecube);
    add_asset(archive, 1, renderware::model_type, "model", to_bytes(input));
    const LoadedArchive loaded{"level.HOP", &archive};
    const AssetPool pool({&loaded});
    if (const auto made = accepted([&] { return to_scene(Character(pool, loaded.path, 1)); })) {
        if (const auto glb = accepted([&] { return write_gltf(*made, scene::Container::glb); })) {
            require(scene::read_gltf(as_file(*glb), NoFiles()).nodes.size() == made->nodes.size(),
                    "a model's glTF reads back");
        }
    }
}

/// A clip, an animation table or a model info.
void clip(ByteView input) {
    const ModelInfo info = accepted([&] { return read_model_info(input); }).value_or(ModelInfo{});
    static_cast<void>(
        talk_states(info, accepted([&] { return read_animation_table(input); }).value_or(AnimationTable{})));
    const auto closed = accepted([&] { return read_animation(input); });
    if (!closed) {
        return;
    }
    Animation open = *closed;
    std::reverse(open.bones.begin(), open.bones.end());
    const JawCurve curve{.openings = {0, 255, 40, 200}};
    const Animation baked = bake({*closed, open, curve}, std::min(2.5 * closed->duration, 0.1));
    for (const scene::Track& track : to_clip(baked, std::vector<BonePose>(4)).tracks) {
        require(std::adjacent_find(track.times.begin(), track.times.end(), std::greater_equal()) == track.times.end(),
                "a line's keys rise in time");
    }
}

/// An archive, or one asset that stands for every kind of object, under each ID that it opens with.
void speakers(ByteView input) {
    std::optional<Archive> archive = accepted([&] { return read_archive(as_file(input)); });
    if (!archive) {
        archive = new_archive(Game::bfbb, Platform::gamecube);
        ByteReader ids(input, Endian::big);
        for (const std::string_view type : {"DYNA", "TEXT", "VIL ", "GRUP", "PLYR", "SGRP", "MINF"}) {
            if (const AssetId id = ids.remaining() < sizeof(AssetId) ? 0 : ids.u32(); archive->find(id) == nullptr) {
                add_asset(*archive, id, type, type, to_bytes(input));
            }
        }
    }
    const std::vector<LoadedArchive> loaded{{"level.HIP", &*archive}};
    const AssetPool pool(LevelIndex(loaded).loaded_with("level.HIP"));
    static_cast<void>(CharacterChecker().add(*archive, "level.HIP"));
    static_cast<void>(accepted([&] { return lines_of(read_conversations(loaded)).size(); }));
    for (const PooledAsset* info : pool.of_type(model_info_type)) {
        static_cast<void>(accepted([&] { return to_scene(Character(pool, "level.HIP", info->asset->id)); }));
    }
}

void on_screen_text(ByteView input) {
    const texts::Markup text =
        texts::from_stored(as_text(input.first(std::min<std::size_t>(input.size(), 2000))), Game::tssm);
    const texts::Inserts itself = [&](AssetId) { return &text; };
    const texts::Fonts stock(Game::tssm);
    const texts::Showing showing = texts::usual_showing(Game::tssm);
    static_cast<void>(texts::pages_of(texts::lay_out(text, showing.box, stock, itself), showing, stock));
    static_cast<void>(texts::check_tags(text, texts::from_written("{signal:1}"), itself, {}));
    if (const auto lines = accepted([&] { return texts::read_subtitle_asset(input, Endian::big); })) {
        if (const auto written = accepted([&] { return texts::write_subtitle_asset(*lines, Endian::big); })) {
            require(texts::read_subtitle_asset(*written, Endian::big).lines.size() == lines->lines.size(),
                    "subtitles read back");
        }
    }

    // A font's texture is longer than an input may be. An archive that was cut short gets zeros for the rest of it.
    Bytes padded = to_bytes(input);
    padded.resize(padded.size() + (is_archive(as_file(input)) ? 1U << 16U : 0));
    if (const auto archive = accepted([&] { return read_archive(as_file(padded)); })) {
        const std::vector<LoadedArchive> loaded{{"x.HIP", &*archive}};
        static_cast<void>(texts::Boxes(loaded).showing("x.HIP", 0));
        static_cast<void>(accepted([&] {
            texts::TextStore store;
            store.add("x.HIP", *archive);
            return std::pair(texts::check_limits(store), texts::Fonts(*archive).advance(0, U'A'));
        }));
    }
    if (auto picture = accepted([&] { return texts::read_font_texture(input); })) {
        Bytes texture = to_bytes(input);
        std::reverse(picture->rgba.begin(), picture->rgba.end());
        texts::write_font_texture(texture, *picture);
    }
}

/// An archive with cutscenes. Each track gets a new sound, which must read back from an archive of the same size.
void cutscenes(ByteView input) {
    const auto archive = accepted([&] { return read_archive(as_file(input)); });
    for (const Cutscene& cutscene : archive ? read_cutscenes(*archive) : std::vector<Cutscene>()) {
        for (const Track& track : cutscene.tracks) {
            static_cast<void>(decode_sound(track.sound));
            const Track fresh =
                encode_track(track, {track.sound.rate, track.sound.channels, std::vector<std::int16_t>(64, 1000)});
            Archive edited = *archive;
            replace_tracks(edited, {&fresh, 1});
            require(write_archive(edited).size() == input.size(), "a new track moves nothing");
            const std::vector<Cutscene> again = read_cutscenes(edited);
            const Track* stored = find_track(again, track);
            require(stored != nullptr && stored->sound.data->read() == fresh.sound.data->read(),
                    "a new track reads back");
        }
    }
}

} // namespace

std::vector<Target> targets() {
    return {{"jaw", jaw},
            {"hip", hip},
            {"renderware", model},
            {"evilengine_clip", clip},
            {"speakers", speakers},
            {"hip_text", on_screen_text},
            {"hip_cutscenes", cutscenes}};
}

} // namespace troupe::fuzz
