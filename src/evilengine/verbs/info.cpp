#include "evilengine/cutscene/tracks.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/hip/archive_json.hpp"
#include "evilengine/titles.hpp"
#include "evilengine/verbs/characters/characters.hpp"
#include "evilengine/verbs/curves.hpp"
#include "evilengine/verbs/verbs.hpp"

namespace troupe::evilengine::verbs {
namespace {

using Rows = std::vector<std::vector<std::string>>;

/// The IDs that `--select` names. Without the option, it takes in everything.
class Selection {
public:
    Selection(const Job& job, const AssetNames& names) {
        for (const std::string& word : job.options.all(option::select)) {
            ids_.insert(names.select(word, "asset or curve"));
        }
    }

    [[nodiscard]] bool is_all() const { return ids_.empty(); }
    [[nodiscard]] bool has(std::optional<AssetId> id) const { return is_all() || (id && ids_.contains(*id)); }

    /// Drops the items of a JSON list whose "id" it lacks.
    void filter(Json& list) const {
        const auto is_out = [&](const Json& item) { return !has(parse_id(item["id"].get<std::string>())); };
        std::erase_if(list.get_ref<Json::array_t&>(), is_out);
    }

private:
    std::set<AssetId> ids_;
};

AssetNames with_curves(AssetNames names, std::span<const TableAsset> tables) {
    for (const TableAsset& asset : tables) {
        if (asset.id) {
            names.add(*asset.id, asset.name);
        }
        for (const JawCurve& curve : asset.table.curves) {
            names.add(curve.sound, "");
        }
    }
    return names;
}

std::string section(std::string_view heading, const Rows& rows) {
    return rows.size() < 2 ? "" : fmt::format("\n  {}\n{}", printable(heading), format_table(rows, 4));
}

std::string table_title(const JawTable& table) {
    return fmt::format("JAW table, {}, {}", counted(table.curves.size(), "curve"), title_of(table.format));
}

/// Adds the table's JSON to `list`, and returns its curves as rows.
Rows describe_table(const TableAsset& asset, const AssetNames& names, const Selection& selection, Json& list) {
    Rows rows{{"sound", "name", "frames", "seconds"}};
    Json curves = Json::array();
    for (const JawCurve& curve : asset.table.curves) {
        if (selection.has(asset.id) || selection.has(curve.sound)) {
            const std::size_t frames = curve.openings.size();
            const double seconds = static_cast<double>(frames) / jaw_frames_per_second;
            rows.push_back({format_id(curve.sound), names.name(curve.sound), std::to_string(frames),
                            fmt::format("{:.2f}", seconds)});
            curves.push_back({{"sound", format_id(curve.sound)},
                              {"name", names.name(curve.sound)},
                              {"frames", frames},
                              {"seconds", seconds}});
        }
    }
    list.push_back({{"id", asset.id ? Json(format_id(*asset.id)) : Json()},
                    {"name", asset.name},
                    {"variant", name_of(variant_titles, asset.table.format.variant)},
                    {"byte_order", name_of(endian_titles, asset.table.format.endian)},
                    {"curves", std::move(curves)}});
    return rows;
}

std::string describe_tables(std::span<const TableAsset> tables, const AssetNames& names, const Selection& selection,
                            Json& list) {
    std::string text;
    for (const TableAsset& asset : tables) {
        text += section(asset.name + ": " + table_title(asset.table), describe_table(asset, names, selection, list));
    }
    return text;
}

/// A level has thousands of assets, so those are only counted.
std::string assets_text(const Archive& archive, const Selection& selection) {
    constexpr std::size_t most_listed = 40;
    Rows rows{{"ID", "type", "bytes", "name"}};
    std::map<std::string, std::size_t> counts;
    for (const Asset& asset : archive.assets) {
        ++counts[std::string(trimmed(asset.type))];
        if (selection.has(asset.id)) {
            rows.push_back({format_id(asset.id), asset.type, std::to_string(asset.data.size()), asset.name});
        }
    }
    if (!selection.is_all() || archive.assets.size() <= most_listed) {
        return section("Assets", rows);
    }
    constexpr std::size_t columns = 8;
    Rows grid{{}};
    for (const auto& [type, count] : counts) {
        (grid.back().size() < columns ? grid.back() : grid.emplace_back()).push_back(fmt::format("{} {}", type, count));
    }
    return "\n  Assets by type (--json lists each)\n" + format_table(grid, 4);
}

std::string describe_sounds(const OpenArchive& open, Subtitles subtitles, const Selection& selection, Json& list) {
    constexpr std::size_t most_letters = 48;
    Rows rows{{"ID", "name", "codec", "Hz", "seconds", "curve", "words"}};
    for (std::size_t i = 0; i < open.sounds.size(); ++i) {
        const Sound& sound = open.sounds[i];
        const Subtitle& subtitle = subtitles[sound.id];
        list[i].update({{"seconds", sound.seconds()},
                        {"has_curve", open.has_curve(sound.id)},
                        {"speaker", subtitle.speaker},
                        {"character", subtitle.character},
                        {"words", subtitle.words}});
        if (selection.has(sound.id) && sound.data) {
            const std::size_t cut = subtitle.words.find(' ', most_letters);
            rows.push_back({format_id(sound.id), open.sound_names.name(sound.id),
                            std::string(title_of(codec_titles, sound.codec)), std::to_string(sound.rate),
                            fmt::format("{:.2f}", sound.seconds()), open.has_curve(sound.id) ? "yes" : "no",
                            subtitle.words.substr(0, cut) + (cut == std::string::npos ? "" : " ...")});
        }
    }
    return section("Sounds", rows);
}

std::string describe_cutscenes(std::span<const Cutscene> cutscenes, const Selection& selection, Json& list) {
    Rows rows{{"ID", "track", "codec", "Hz", "channels", "seconds"}};
    std::string doubts;
    list = Json::array();
    for (const Cutscene& cutscene : cutscenes) {
        Json tracks = Json::array();
        for (const Track& track : cutscene.tracks) {
            const Sound& sound = track.sound;
            if (selection.has(cutscene.id) || selection.has(sound.id)) {
                rows.push_back({format_id(sound.id), track.name, std::string(title_of(codec_titles, sound.codec)),
                                std::to_string(sound.rate), std::to_string(sound.channels),
                                fmt::format("{:.2f}", track.limit)});
                tracks.push_back({{"id", format_id(sound.id)},
                                  {"name", track.name},
                                  {"codec", name_of(codec_titles, sound.codec)},
                                  {"rate", sound.rate},
                                  {"channels", sound.channels},
                                  {"samples", sound.frames},
                                  {"limit", track.limit}});
            }
        }
        if (selection.has(cutscene.id) || !tracks.empty()) {
            doubts += cutscene.doubt.empty() ? ""
                                             : fmt::format("\n  The cutscene {} can't be exported or dubbed: {}\n",
                                                           printable(cutscene.name), printable(cutscene.doubt));
            list.push_back({{"id", format_id(cutscene.id)},
                            {"name", cutscene.name},
                            {"seconds", cutscene.seconds},
                            {"doubt", cutscene.doubt.empty() ? Json() : Json(cutscene.doubt)},
                            {"tracks", std::move(tracks)}});
        }
    }
    return section("Cutscene speech", rows) + doubts;
}

AssetNames with_tracks(AssetNames names, std::span<const Cutscene> cutscenes) {
    for (const Cutscene& cutscene : cutscenes) {
        for (const Track& track : cutscene.tracks) {
            names.add(track.sound.id, track.name == cutscene.name ? "" : track.name);
        }
    }
    return names;
}

void add_placement(const Archive& archive, Json& assets) {
    const std::vector<std::vector<std::size_t>> layers = assets_by_layer(archive);
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        for (const std::size_t i : layers[layer]) {
            assets[i].update({{"offset", archive.assets[i].offset},
                              {"plus", archive.assets[i].plus},
                              {"layer", layer < archive.layers.size() ? Json(layer) : Json()}});
        }
    }
}

void describe_archive(Job& job, const Input& input) {
    const OpenArchive open = open_contents(job, input);
    const Archive& archive = open.archive;
    const std::vector<Cutscene> cutscenes = read_cutscenes(archive);
    const Selection selection(job, with_tracks(with_curves(names_of(archive), open.tables), cutscenes));
    Json json = listing_json(open);
    add_placement(archive, json["assets"]);

    const std::string summary =
        fmt::format("HIP/HOP archive, {}, {}\n  {} in {}, {}, {}\n",
                    title_of(game_titles, archive.game, "a game after Battle for Bikini Bottom"),
                    title_of(platform_titles, archive.platform, "unknown platform"),
                    counted(archive.assets.size(), "asset"), counted(archive.layers.size(), "layer"),
                    counted(open.sounds.size(), "sound"), counted(open.curve_frames.size(), "curve"));
    std::string details = assets_text(archive, selection);
    details +=
        describe_sounds(open, subtitles_of({&open, 1}, open_companions(job, {&open, 1})), selection, json["sounds"]);
    details += describe_cutscenes(cutscenes, selection, json["cutscenes"]);
    details += describe_tables(open.tables, open.sound_names, selection, json["tables"]);
    selection.filter(json["assets"]);
    selection.filter(json["sounds"]);
    job.describe(input, input.in_folder.empty() ? summary + details : summary, json);
}

void describe_curves(Job& job, const Input& input) {
    const InputTables read = read_input_tables(job, input);
    const Selection selection(job, with_curves(read.names, read.tables));
    Json tables = Json::array();
    const std::string text =
        input.format == "jaw"
            ? table_title(read.tables.front().table) + '\n' +
                  format_table(describe_table(read.tables.front(), read.names, selection, tables))
            : "the listing of a HIP/HOP archive\n" + describe_tables(read.tables, read.names, selection, tables);
    job.describe(input, text, {{"tables", std::move(tables)}});
}

} // namespace

void info(Job& job) {
    if (job.options.has(option::speaker)) {
        list_speakers(job);
        return;
    }
    for (const Input& input : job.inputs) {
        within(input.path(),
               [&] { is_binary_archive(input) ? describe_archive(job, input) : describe_curves(job, input); });
    }
}

} // namespace troupe::evilengine::verbs
