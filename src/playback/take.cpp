#include "troupe/core/take.hpp"

#include "core/json/json.hpp"
#include "core/text/csv.hpp"
#include "core/text/names.hpp"
#include "playback/take_summary.hpp"

#include <cmath>

namespace troupe {
namespace {

Json cue_json(const Cue& cue) {
    const auto as_json = [](const auto& value) -> Json {
        if constexpr (std::is_same_v<decltype(value), const std::monostate&>) {
            return nullptr;
        } else {
            return value;
        }
    };
    Json json{{"tick", cue.tick}, {"target", cue.target}, {"kind", cue.kind}};
    json["value"] = std::visit(as_json, cue.value);
    if (!cue.text.empty()) {
        json["text"] = cue.text;
    }
    return json;
}

} // namespace

const Channel& Take::channel(std::string_view name) const {
    return select_named(channels, name, "channel");
}

std::string take_json(const Take& take) {
    Json::object_t channels;
    Json::object_t units;
    Json discrete = Json::array();
    channels.reserve(take.channels.size());
    units.reserve(take.channels.size());
    for (const Channel& channel : take.channels) {
        Json::array_t values;
        values.reserve(channel.values.size());
        for (const float value : channel.values) {
            values.push_back(std::isfinite(value) ? Json(value) : Json());
        }
        channels.emplace_back(channel.name, std::move(values));
        if (!channel.unit.empty()) {
            units.emplace_back(channel.name, channel.unit);
        }
        if (channel.discrete) {
            discrete.push_back(channel.name);
        }
    }
    Json::array_t cues;
    std::transform(take.cues.begin(), take.cues.end(), std::back_inserter(cues), cue_json);

    Json json = new_document("take");
    json.get_ref<Json::object_t&>().reserve(8); // Growing it would copy the channels.
    json["rate"] = take.rate;
    json["first_tick"] = take.first_tick;
    json["ticks"] = take.ticks;
    json["channels"] = std::move(channels);
    json["units"] = std::move(units);
    json["discrete"] = std::move(discrete);
    json["cues"] = std::move(cues);
    return format_json(json);
}

std::string take_csv(const Take& take) {
    std::vector<std::string> cells{"tick", "time"};
    for (const Channel& channel : take.channels) {
        cells.push_back(channel.name);
    }
    if (!take.cues.empty()) {
        cells.emplace_back("cues");
    }
    std::string csv = csv_row(cells);

    auto cue = take.cues.begin();
    for (std::size_t i = 0; i < take.ticks; ++i) {
        const std::int64_t tick = take.first_tick + static_cast<std::int64_t>(i);
        cells = {std::to_string(tick), format_float(static_cast<float>(seconds_at(take, tick)))};
        for (const Channel& channel : take.channels) {
            cells.push_back(std::isfinite(channel.values[i]) ? format_float(channel.values[i]) : "");
        }
        if (!take.cues.empty()) {
            std::vector<std::string> happenings;
            for (; cue != take.cues.end() && (cue->tick <= tick || i + 1 == take.ticks); ++cue) {
                happenings.push_back(fmt::format("{} {}", cue->target, describe_cue(*cue)));
            }
            cells.push_back(joined(happenings, " | "));
        }
        csv += csv_row(cells);
    }
    return csv;
}

} // namespace troupe
