#include "core/paths.hpp"
#include "evilengine/hip/archive_json.hpp"
#include "evilengine/jaw/jaw_csv.hpp"
#include "evilengine/jaw/jaw_json.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/verbs/curves.hpp"
#include "job/mouth_options.hpp"

namespace troupe::evilengine::verbs {
namespace {

bool is_lone_curve(const Input& input) {
    return input.format == "csv" || input.format == "audio";
}

InputTables read_tables_of(const Job& job, const Input& input) {
    InputTables read{input};
    if (is_binary_archive(input)) {
        const Archive archive = open_archive(job, input);
        read.tables = read_tables(archive);
        read.names = names_of(archive);
    } else if (input.is_json) {
        const Json json = read_json(input);
        read.tables = input.format == "hip"
                          ? tables_from_json(JsonView(json), read.names)
                          : std::vector{TableAsset{.table = jaw_from_json(JsonView(json), read.names)}};
    } else if (input.format == "jaw") {
        read.tables.push_back({.table = read_jaw(input.read(), asked_format(job, {}))});
    } else if (is_lone_curve(input)) {
        const std::string word = stem_of(input.path());
        Bytes openings = input.format == "csv" ? read_curve_csv(input)
                                               : lipsync::mouth_curve(input, lipsync::settings_from(job.options));
        read.tables.push_back({.table = {.curves = {{id_for(word), std::move(openings)}}}});
        read.names.add(id_for(word), name_in(word));
    } else {
        fail("curves come from a JAW table, an archive, JSON, CSV or a recording, but this is {} data", input.format);
    }
    return read;
}

/// What `--select` can name: every table, and every sound that has a curve.
AssetNames selectable_names(std::span<const InputTables> inputs) {
    AssetNames all;
    for (const InputTables& input : inputs) {
        all.add(input.names);
    }
    AssetNames names;
    for (const InputTables& input : inputs) {
        for (const TableAsset& asset : input.tables) {
            if (asset.id) {
                names.add(*asset.id, asset.name);
            }
            for (const JawCurve& curve : asset.table.curves) {
                names.add(curve.sound, all.name(curve.sound));
            }
        }
    }
    return names;
}

void keep_selected(std::vector<InputTables>& inputs, std::span<const std::string> words) {
    const AssetNames names = selectable_names(inputs);
    std::map<AssetId, std::string_view> selected;
    for (const std::string& word : words) {
        const auto has_it = [&](const InputTables& input) { return input.names.find(word).has_value(); };
        if (!names.find(word) && std::any_of(inputs.begin(), inputs.end(), has_it)) {
            fail("the asset {} has no mouth curve. To copy it out as it is stored, use `troupe extract` with --select",
                 in_quotes(word));
        }
        selected.emplace(names.select(word, "curve"), word);
    }
    for (InputTables& input : inputs) {
        const auto is_selected = [&](const TableAsset& asset) { return asset.id && selected.contains(*asset.id); };
        for (TableAsset& asset : input.tables) {
            if (!is_selected(asset)) {
                std::erase_if(asset.table.curves,
                              [&](const JawCurve& curve) { return !selected.contains(curve.sound); });
                asset.table.layout.reset();
            }
        }
        std::erase_if(input.tables,
                      [&](const TableAsset& asset) { return !is_selected(asset) && asset.table.curves.empty(); });
        // A bare table has no names, but the user's word has just proved to be one.
        for (const auto& [id, word] : selected) {
            input.names.add(id, names.name(id).empty() ? name_in(word) : "");
        }
    }
}

} // namespace

InputTables read_input_tables(const Job& job, const Input& input) {
    return within(input.path(), [&] { return read_tables_of(job, input); });
}

std::vector<InputTables> read_selected_tables(const Job& job, std::vector<Input> inputs) {
    // In a folder, a CSV file may as well be a work list, and a recording a take that is still to be dubbed.
    const auto is_game_file = [](const Input& input) { return input.format == "hip" || input.format == "jaw"; };
    const bool has_game_files = std::any_of(inputs.begin(), inputs.end(), is_game_file);
    std::erase_if(inputs, [&](const Input& input) {
        return !input.in_folder.empty() && !(has_game_files ? is_game_file(input) : is_lone_curve(input));
    });
    if (job.request.inputs.empty()) {
        fail_usage("an input is missing");
    }
    if (inputs.empty()) {
        fail("{}: holds no archive, JAW table, CSV curve or recording", joined(job.request.inputs, ", "));
    }

    std::vector<InputTables> read(inputs.size(), {inputs.front()});
    job.in_parallel(job.request.verb == Verb::lipsync ? "Making curves" : "Reading curves", inputs.size(),
                    [&](std::size_t i) { read[i] = read_input_tables(job, inputs[i]); });
    if (const std::vector<std::string> words = job.options.all(option::select); !words.empty()) {
        within(joined(job.request.inputs, ", "), [&] { keep_selected(read, words); });
    }
    return read;
}

Curves combine(Job& job, std::vector<InputTables> inputs) {
    Curves all{.named_by_files = true};
    std::map<AssetId, std::string> sources;
    bool is_first = true;
    for (InputTables& input : inputs) {
        all.names.add(input.names);
        all.named_by_files = all.named_by_files && is_lone_curve(input.input);
        for (TableAsset& asset : input.tables) {
            if (std::exchange(is_first, false)) {
                all.table = {.format = asset.table.format, .layout = asset.table.layout};
            }
            for (JawCurve& curve : converted(std::move(asset.table), all.table.format).curves) {
                const std::string& source = sources.emplace(curve.sound, input.input.path()).first->second;
                if (source == input.input.path()) {
                    all.table.curves.push_back(std::move(curve));
                } else {
                    job.add(rules::left_out.in({input.input.path()},
                                               "its curve for {} is left out, since {} has one too",
                                               in_quotes(all.names.label(curve.sound)), printable(source)));
                }
            }
        }
    }
    if (is_first) {
        fail("{}: holds no JAW table", joined(job.request.inputs, ", "));
    }
    return all;
}

void label_take(Take& take, std::span<const JawTable> tables, const AssetNames& names, const Subtitles& subtitles) {
    std::set<AssetId> labelled;
    for (const JawTable& table : tables) {
        for (const JawCurve& curve : table.curves) {
            const std::string name = names.name(curve.sound);
            if (!name.empty() && take.ticks > 0 && labelled.insert(curve.sound).second) {
                const auto subtitle = subtitles.find(curve.sound);
                take.cues.push_back({.target = format_id(curve.sound),
                                     .kind = "sound",
                                     .value = name,
                                     .text = subtitle == subtitles.end() ? "" : subtitle->second.words});
            }
        }
    }
}

} // namespace troupe::evilengine::verbs
