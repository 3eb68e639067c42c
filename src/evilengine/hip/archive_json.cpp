#include "evilengine/hip/archive_json.hpp"

#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/jaw/jaw_json.hpp"
#include "evilengine/titles.hpp"

namespace troupe::evilengine {
namespace {

Json asset_json(const Asset& asset) {
    return {{"id", format_id(asset.id)},
            {"type", asset.type},
            {"name", asset.name},
            {"size", asset.data.size()},
            {"flags", asset.flags},
            {"alignment", asset.alignment},
            {"source_file", asset.source_file},
            {"checksum", format_id(asset.checksum)}};
}

Json layer_json(const Layer& layer, Game game) {
    Json ids = Json::array();
    std::transform(layer.assets.begin(), layer.assets.end(), std::back_inserter(ids), format_id);
    return {{"type", layer.type}, {"name", layer_name(game, layer.type)}, {"assets", std::move(ids)}};
}

Json sound_json(const Sound& sound, const Contents& contents) {
    return {{"id", format_id(sound.id)},
            {"name", contents.sound_names.name(sound.id)},
            {"codec", name_of(codec_titles, sound.codec)},
            {"rate", sound.rate},
            {"channels", sound.channels},
            {"samples", sound.frames},
            {"streamed", sound.streamed},
            {"loops", sound.loops},
            {"has_audio", sound.data.has_value()}};
}

} // namespace

Json listing_json(const Contents& contents) {
    const Archive& archive = contents.archive;
    Json assets = Json::array();
    std::transform(archive.assets.begin(), archive.assets.end(), std::back_inserter(assets), asset_json);
    Json layers = Json::array();
    for (const Layer& layer : archive.layers) {
        layers.push_back(layer_json(layer, archive.game));
    }
    Json sounds = Json::array();
    for (const Sound& sound : contents.sounds) {
        sounds.push_back(sound_json(sound, contents));
    }
    return {{"game", text_or_null(name_of(game_titles, archive.game))},
            {"platform", text_or_null(name_of(platform_titles, archive.platform))},
            {"created", creation_date(archive)},
            {"assets", std::move(assets)},
            {"layers", std::move(layers)},
            {"sounds", std::move(sounds)},
            {"tables", Json::array()}};
}

Json to_json(const Contents& contents) {
    Json json = new_document("hip");
    json.update(listing_json(contents));
    // A stored checksum may be stale, and then wouldn't show a change in the data.
    for (std::size_t i = 0; i < contents.archive.assets.size(); ++i) {
        json["assets"][i]["data_checksum"] = format_id(asset_checksum(contents.archive.assets[i].data.read()));
    }
    for (const TableAsset& asset : contents.tables) {
        json["tables"].push_back({{"id", format_id(asset.id.value_or(0))},
                                  {"name", asset.name},
                                  {"table", to_json(asset.table, contents.sound_names)}});
    }
    return json;
}

std::vector<TableAsset> tables_from_json(JsonView json, AssetNames& names) {
    json.expect_schema("hip");
    json.allow_keys({"game", "platform", "created", "assets", "layers", "sounds", "tables"});
    std::vector<TableAsset> tables;
    for (const JsonView& asset : json["tables"].items()) {
        asset.allow_keys({"id", "name", "table"});
        tables.push_back({id_for(asset["id"].as<std::string>()), asset.get<std::string>("name", ""),
                          jaw_from_json(asset["table"], names)});
    }
    return tables;
}

} // namespace troupe::evilengine
