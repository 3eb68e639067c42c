#include "core/json/at_value.hpp"
#include "sonic/documents.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "troupe/core/limits.hpp"

#include <bitset>

namespace troupe::sonic {
namespace {

constexpr std::int64_t most_ticks = limits::take_values;

Steps steps_from_json(const JsonView& json) {
    Steps steps;
    for (const JsonView& step : json.items()) {
        const std::vector<JsonView> pair = step.items(2);
        steps.push_back(
            {static_cast<std::int8_t>(pair[0].integer(1, 127)), static_cast<std::int8_t>(pair[1].integer(0, 127))});
    }
    return steps;
}

/// From an ID or a letter.
std::size_t animation_from_json(const JsonView& json) {
    if (!json.json().is_string()) {
        return static_cast<std::size_t>(json.integer(0, animation_count - 1));
    }
    return at_value(json, [&] { return parse_animation(json.as<std::string>()); });
}

std::size_t row_animation(const JsonView& row) {
    const std::optional<JsonView> id = row.find("id");
    const std::optional<JsonView> letter = row.find("letter");
    if (id && letter && animation_from_json(*id) != animation_from_json(*letter)) {
        row.fail("its id and its letter name different animations");
    }
    return animation_from_json(id ? *id : row["letter"]);
}

Character character_from_json(const JsonView& object) {
    const std::optional<JsonView> name = object.find("character");
    return name ? name->one_of(characters(), "character").value : Character::sonic;
}

Json cue_json(const FaceCue& cue) {
    Json json{{"tick", cue.tick}, {"character", info_of(cue.character).name}, {"call", name_of(calls, cue.call)}};
    if (cue.call == Call::set) {
        json["string"] = cue.string;
    } else if (cue.call == Call::change) {
        json["animation"] = cue.animation;
    } else if (cue.call == Call::steps) {
        json["steps"] = steps_json(cue.steps);
    }
    if (!cue.voice.empty()) {
        json["voice"] = cue.voice;
    }
    return json;
}

FaceCue cue_from_json(const JsonView& json) {
    FaceCue cue{.tick = static_cast<std::uint32_t>(json["tick"].integer(0, most_ticks)),
                .character = character_from_json(json),
                .call = json["call"].one_of(calls, "call").value,
                .voice = json.get<std::string>("voice", "")};
    std::vector<std::string> keys = {"tick", "character", "call", "voice"};
    if (cue.call == Call::set) {
        cue.string = json[keys.emplace_back("string")].as<std::string>();
    } else if (cue.call == Call::change) {
        cue.animation = animation_from_json(json[keys.emplace_back("animation")]);
    } else if (cue.call == Call::steps) {
        cue.steps = steps_from_json(json[keys.emplace_back("steps")]);
    }
    json.allow_keys(keys);
    return cue;
}

Json line_json(const FaceLine& line) {
    const FacePlan& plan = line.plan;
    return {{"name", line.name},
            {"voice_id", line.voice_id ? Json(*line.voice_id) : Json()},
            {"milliseconds", line.milliseconds},
            {"character", info_of(line.character).name},
            {"string", plan.string},
            {"steps", steps_json(plan.steps)},
            {"fit",
             {{"voice_ticks", plan.voice_ticks},
              {"speech_ticks", plan.speech_ticks},
              {"string_ticks", plan.string_fit.ticks},
              {"string_r", plan.string_fit.correlation},
              {"steps_ticks", plan.steps_fit.ticks},
              {"steps_r", plan.steps_fit.correlation}}}};
}

float correlation_in(const JsonView& fit, std::string_view key) {
    const float correlation = fit.get(key, 0.0F);
    if (!std::isfinite(correlation)) {
        fit[key].fail("a correlation is a number from -1 to 1");
    }
    return correlation;
}

FaceLine line_from_json(const JsonView& json) {
    json.allow_keys({"name", "voice_id", "milliseconds", "character", "string", "steps", "fit"});
    FaceLine line{.name = json.get<std::string>("name", ""),
                  .milliseconds = json.get<std::uint32_t>("milliseconds", 0),
                  .character = character_from_json(json),
                  .plan = {json["string"].as<std::string>(), steps_from_json(json["steps"])}};
    if (const std::optional<JsonView> id = json.find("voice_id")) {
        line.voice_id = id->as<std::uint16_t>();
    }
    if (const std::optional<JsonView> fit = json.find("fit")) {
        fit->allow_keys({"voice_ticks", "speech_ticks", "string_ticks", "string_r", "steps_ticks", "steps_r"});
        line.plan.voice_ticks = fit->get<std::uint32_t>("voice_ticks", 0);
        line.plan.speech_ticks = fit->get<std::uint32_t>("speech_ticks", 0);
        line.plan.string_fit = {fit->get<std::uint32_t>("string_ticks", 0), correlation_in(*fit, "string_r")};
        line.plan.steps_fit = {fit->get<std::uint32_t>("steps_ticks", 0), correlation_in(*fit, "steps_r")};
    }
    return line;
}

} // namespace

Json steps_json(std::span<const Step> steps) {
    Json json = Json::array();
    for (const Step& step : steps) {
        json.push_back({+step.ticks, +step.expression});
    }
    return json;
}

Json to_json(const FaceTable& table) {
    Json json = new_document(table_format);
    for (std::size_t id = 0; id < animation_count; ++id) {
        const AnimationInfo& info = animations()[id];
        const std::optional<Steps>& steps = table[id];
        json["animations"].push_back({{"id", id},
                                      {"letter", std::string(1, info.letter)},
                                      {"steps", steps ? steps_json(*steps) : Json()},
                                      {"ticks", animation_ticks(table, id)},
                                      {"used", info.use != Use::unused},
                                      {"use", name_of(uses, info.use)},
                                      {"description", info.description}});
    }
    return json;
}

FaceTable table_from_json(const JsonView& json, const FaceTable& base) {
    json.expect_schema(table_format);
    json.allow_keys({"animations"});
    FaceTable table = base;
    std::bitset<animation_count> given;
    for (const JsonView& row : json["animations"].items()) {
        row.allow_keys({"id", "letter", "steps", "ticks", "used", "use", "description"});
        const std::size_t id = row_animation(row);
        if (given[id]) {
            row.fail(fmt::format("{} stands twice", animations()[id].letter));
        }
        given.set(id);
        if (const std::optional<JsonView> steps = row.find("steps")) {
            table[id] = steps_from_json(*steps);
        }
    }
    return table;
}

Json to_json(const CueSheet& sheet) {
    Json json = new_document(cues_format);
    json["rate"] = sheet.rate;
    json["seed"] = sheet.seed;
    if (sheet.ticks) {
        json["ticks"] = *sheet.ticks;
    }
    json["cues"] = Json::array();
    for (const FaceCue& cue : sheet.cues) {
        json["cues"].push_back(cue_json(cue));
    }
    return json;
}

CueSheet cues_from_json(const JsonView& json) {
    json.expect_schema(cues_format);
    json.allow_keys({"rate", "seed", "ticks", "cues"});
    CueSheet sheet{.rate = json.get("rate", event_rate), .seed = json.get<std::uint32_t>("seed", 1)};
    if (sheet.rate != event_rate && sheet.rate != gameplay_rate) {
        json["rate"].fail("the rate is 30 in cutscenes and 60 in gameplay");
    }
    if (const std::optional<JsonView> ticks = json.find("ticks")) {
        sheet.ticks = static_cast<std::uint32_t>(ticks->integer(1, most_ticks));
    }
    for (const JsonView& cue : json["cues"].items()) {
        sheet.cues.push_back(cue_from_json(cue));
    }
    return sheet;
}

Json to_json(std::span<const FaceLine> lines, bool as_list) {
    Json json = new_document(lines_format);
    if (lines.size() == 1 && !as_list) {
        json.update(line_json(lines.front()));
        return json;
    }
    json["voices"] = Json::array();
    for (const FaceLine& line : lines) {
        json["voices"].push_back(line_json(line));
    }
    return json;
}

std::vector<FaceLine> lines_from_json(const JsonView& json) {
    json.expect_schema(lines_format);
    if (!json.find("voices")) {
        return {line_from_json(json)};
    }
    json.allow_keys({"voices"});
    std::vector<FaceLine> lines;
    for (const JsonView& line : json["voices"].items()) {
        lines.push_back(line_from_json(line));
    }
    return lines;
}

} // namespace troupe::sonic
