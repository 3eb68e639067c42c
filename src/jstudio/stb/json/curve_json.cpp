#include "jstudio/stb/json/curve_json.hpp"

#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/json/values.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/properties.hpp"

#include <cmath>

namespace troupe::jstudio {
namespace {

constexpr auto curve_types = std::to_array<Named<CurveType>>({
    {CurveType::composite, "composite"},
    {CurveType::constant, "constant"},
    {CurveType::transition, "transition"},
    {CurveType::list, "list"},
    {CurveType::keyed, "keyed"},
    {CurveType::hermite, "hermite"},
});

constexpr auto directions = std::to_array<Named<Direction>>({
    {Direction::forward, "forward"},
    {Direction::reverse, "reverse"},
    {Direction::reverse_begin, "reverse_about_begin"},
    {Direction::reverse_end, "reverse_about_end"},
    {Direction::reverse_middle, "reverse_about_middle"},
});

constexpr auto adjustments = std::to_array<Named<Adjust>>({
    {Adjust::none, "none"},
    {Adjust::begin, "begin"},
    {Adjust::end, "end"},
    {Adjust::middle, "middle"},
    {Adjust::stretch, "stretch"},
});

constexpr auto outside_modes = std::to_array<Named<Outside>>({
    {Outside::extend, "extend"},
    {Outside::repeat, "repeat"},
    {Outside::turn, "turn"},
    {Outside::clamp, "clamp"},
});

constexpr auto blends = std::to_array<Named<Blend>>({
    {Blend::step, "step"},
    {Blend::linear, "linear"},
    {Blend::plateau, "plateau"},
    {Blend::bspline, "bspline"},
});

constexpr auto operators = std::to_array<Named<Operator>>({
    {Operator::pick, "pick"},
    {Operator::index, "index"},
    {Operator::chain, "chain"},
    {Operator::add, "add"},
    {Operator::subtract, "subtract"},
    {Operator::multiply, "multiply"},
    {Operator::divide, "divide"},
});

constexpr auto attributes = std::to_array<Named<Attribute>>({
    {Attribute::end, "end"},
    {Attribute::data, "data"},
    {Attribute::named_inputs, "named_inputs"},
    {Attribute::inputs, "inputs"},
    {Attribute::range, "range"},
    {Attribute::progress, "progress"},
    {Attribute::adjust, "adjust"},
    {Attribute::outside, "outside"},
    {Attribute::interpolation, "interpolation"},
});

/// The key that holds each type's data. No other type may have it.
constexpr auto data_keys = std::to_array<Named<CurveType>>({
    {CurveType::hermite, "keys"},
    {CurveType::keyed, "keys"},
    {CurveType::constant, "value"},
    {CurveType::list, "values"},
    {CurveType::transition, "values"},
    {CurveType::composite, "operator"},
});

constexpr auto time_units = std::to_array<Named<float>>({{1, "seconds"}, {ticks_per_second, "frames"}});

constexpr std::size_t longest_id = 64;

bool has_float_operand(std::uint32_t operation) {
    return static_cast<Operator>(operation) >= Operator::chain && static_cast<Operator>(operation) <= Operator::divide;
}

/// From 0 to the last key, which JSON need not spell out.
std::optional<std::array<float, 2>> usual_range(const Curve& curve) {
    if (!has_values(curve) || curve.type < CurveType::list) {
        return std::nullopt;
    }
    const CurveData& data = *curve.data;
    const float last = curve.type == CurveType::list ? data.interval * static_cast<float>(data.values.size() - 1)
                                                     : data.values[data.values.size() - data.stride];
    return std::isnan(last) ? std::nullopt : std::optional(std::array{0.0F, last});
}

void add_data(Json& json, CurveType type, const CurveData& data) {
    if (type == CurveType::composite) {
        json["operator"] = named_json(operators, data.operation);
        json["operand"] = has_float_operand(data.operation) ? Json(bit_cast<float>(data.operand)) : Json(data.operand);
    } else if (type == CurveType::constant) {
        json["value"] = data.values.at(0);
    } else if (type == CurveType::transition || type == CurveType::list) {
        if (type == CurveType::list) {
            json["interval"] = data.interval;
        }
        json["values"] = data.values;
    } else {
        if (data.values.empty() && data.stride == 4) {
            json["stride"] = data.stride;
        }
        Json& keys = json["keys"] = Json::array();
        for (auto key = data.values.begin(); std::cmp_greater_equal(data.values.end() - key, data.stride);
             key += data.stride) {
            keys.push_back(std::vector(key, key + data.stride));
        }
    }
}

void add_timing(Json& json, const Curve& curve) {
    const auto bits = [](const auto& range) {
        return range ? std::optional(bit_cast<std::uint64_t>(*range)) : std::nullopt;
    };
    if (bits(curve.range) != bits(usual_range(curve)) || (!curve.range && curve.type == CurveType::transition)) {
        json["range"] = curve.range ? Json(*curve.range) : Json(false);
    }
    const auto add_mode = [&](const char* key, const auto& table, std::optional<std::uint32_t> mode) {
        if (mode) {
            json[key] = named_json(table, *mode);
        }
    };
    add_mode("progress", directions, curve.progress);
    add_mode("adjust", adjustments, curve.adjust);
    if (curve.outside) {
        json["outside"] = Json::array(
            {named_json(outside_modes, (*curve.outside)[0]), named_json(outside_modes, (*curve.outside)[1])});
    }
    add_mode("interpolation", blends, curve.interpolation);
}

/// A Hermite key without a slope is flat. Keys of 3 numbers and of 4 may be mixed.
CurveData read_keys(JsonView json, CurveType type, float per_second) {
    const std::vector<JsonView> keys = json["keys"].items();
    const std::size_t most = type == CurveType::hermite ? 4 : 2;
    const bool has_two_slopes = json.get("stride", 3) == 4 || std::any_of(keys.begin(), keys.end(), [](JsonView key) {
                                    return key.json().size() == 4;
                                });
    CurveData data{.stride = type == CurveType::keyed ? 2U : (has_two_slopes ? 4U : 3U)};
    for (const JsonView key : keys) {
        auto numbers = key.as<std::vector<float>>();
        if (numbers.size() < 2 || numbers.size() > most) {
            key.fail(most == 2 ? "a key is [time, value]" : "a key is [time, value], with a slope or two if you like");
        }
        numbers.resize(data.stride, numbers.size() == 3 ? numbers.back() : 0.0F);
        if (per_second != 1) {
            numbers[0] /= per_second;
            std::for_each(numbers.begin() + 2, numbers.end(), [&](float& slope) { slope *= per_second; });
        }
        data.values.insert(data.values.end(), numbers.begin(), numbers.end());
    }
    return data;
}

float read_time(JsonView json, float per_second) {
    return per_second == 1 ? json.as<float>() : json.as<float>() / per_second;
}

CurveData read_data(JsonView json, CurveType type, float per_second) {
    if (type == CurveType::composite) {
        const std::uint32_t operation = named_from_json(json["operator"], operators, "operator");
        const bool scales = static_cast<Operator>(operation) >= Operator::multiply;
        return {.operation = operation,
                .operand = has_float_operand(operation)
                               ? bit_cast<std::uint32_t>(json.get("operand", scales ? 1.0F : 0.0F))
                               : json.get("operand", 0U)};
    }
    if (type == CurveType::constant) {
        return {{json["value"].as<float>()}};
    }
    if (type == CurveType::transition) {
        const auto values = json["values"].as<std::array<float, 2>>();
        return {{values[0], values[1]}};
    }
    if (type == CurveType::list) {
        return {.values = json["values"].as<std::vector<float>>(), .interval = read_time(json["interval"], per_second)};
    }
    return read_keys(json, type, per_second);
}

/// Without a `type`, the other keys tell it.
CurveType read_type(JsonView json) {
    if (const std::optional<JsonView> type = json.find("type")) {
        return static_cast<CurveType>(named_from_json<std::uint16_t>(*type, curve_types, "curve type"));
    }
    if (json.find("keys") && json.find("interpolation")) {
        return CurveType::keyed;
    }
    for (const auto& [type, key] : data_keys) {
        if (json.find(key)) {
            return type;
        }
    }
    json.fail(R"(a curve needs "keys", a "value" or a "type")");
}

void read_timing(JsonView json, Curve& curve, float per_second) {
    const bool needs_range = curve.type == CurveType::transition && curve.data;
    const std::optional<JsonView> range = needs_range ? json["range"] : json.find("range");
    if (!range) {
        curve.range = usual_range(curve);
    } else if (range->json() != false) {
        const std::vector<JsonView> ends = range->items(2);
        curve.range = std::array{read_time(ends[0], per_second), read_time(ends[1], per_second)};
    }
    const auto mode = [&](std::string_view key, const auto& table) {
        const std::optional<JsonView> member = json.find(key);
        return member ? std::optional(named_from_json(*member, table, key)) : std::nullopt;
    };
    curve.progress = mode("progress", directions);
    curve.adjust = mode("adjust", adjustments);
    curve.interpolation = mode("interpolation", blends);
    if (const std::optional<JsonView> outside = json.find("outside")) {
        const std::vector<JsonView> modes = outside->json().is_array() ? outside->items(2) : std::vector(2, *outside);
        curve.outside = std::array{named_from_json<std::uint16_t>(modes[0], outside_modes, "mode"),
                                   named_from_json<std::uint16_t>(modes[1], outside_modes, "mode")};
    }
}

/// By curve: the object and property that first follow it.
std::vector<std::string> first_uses(const Stb& stb, std::size_t count) {

    std::vector<std::string> uses(count);
    for_each_object(stb, [&](std::size_t, const Object& object) {
        const std::string name = object.name.bytes.size() < longest_id ? text_of(object.name) : "curve";
        for (const Command& command : object.sequence) {
            for (const Paragraph& paragraph : command.paragraphs) {
                const std::optional<Assignment> set = assignment_of(paragraph);
                const bool follows =
                    set && set->operation == Operation::curve && paragraph.content.size() >= set->payload_size();
                for (std::uint32_t i = 0; follows && i < set->property->components; ++i) {
                    if (const std::uint32_t index = word_of(paragraph, i); index < count && uses[index].empty()) {
                        uses[index] = fmt::format("{}.{}", name, find_property(set->property->first + i)->name);
                    }
                }
            }
        }
    });
    return uses;
}

} // namespace

std::vector<std::string> curve_ids(const Stb& stb) {

    const Curves curves(stb);
    std::vector<std::string> ids = first_uses(stb, curves.size());
    std::map<std::string, int> uses;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const std::string name = text_of(curves[i].name);
        std::string stem = !name.empty() && name.size() < longest_id ? name : ids[i];
        if (stem.empty() || stem.starts_with("f32:")) { // That would be read as a float's bits.
            stem = "curve";
        }
        for (ids[i] = stem; !uses.emplace(ids[i], 1).second;) {
            ids[i] = fmt::format("{}#{}", stem, ++uses[stem]);
        }
    }
    return ids;
}

Json reference_json(std::uint32_t index, std::span<const std::string> ids) {
    return index < ids.size() ? Json(ids[index]) : Json{{"curve_index", index}};
}

Json curve_json(const Curve& curve, std::size_t index, std::span<const std::string> ids) {
    Json json{{"id", ids[index]}, {"type", named_json(curve_types, static_cast<std::uint32_t>(curve.type))}};
    add_name(json, curve.name);
    const auto add_list = [&](const char* key, const auto& items, auto item_json) {
        if (items) {
            Json& list = json[key] = Json::array();
            std::transform(items->begin(), items->end(), std::back_inserter(list), item_json);
        }
    };
    add_list("named_inputs", curve.named_inputs, name_json);
    add_list("inputs", curve.inputs, [&](std::uint32_t input) { return reference_json(input, ids); });
    add_timing(json, curve);
    if (curve.data) {
        add_data(json, curve.type, *curve.data);
    } else {
        json["data"] = false;
    }
    add_list("layout", curve.layout, [](const Paragraph& paragraph) {
        const Json name = named_json(attributes, paragraph.type);
        return name.is_string() && paragraph == Paragraph{paragraph.type} ? name : raw_json(paragraph);
    });
    add_hex(json, "trailing", curve.trailing);
    return json;
}

void CurveReader::declare(JsonView curve) {
    const std::optional<JsonView> id = curve.find("id");
    const std::optional<JsonView> name = curve.find("name");
    if (id && !indices_.emplace(id->as<std::string>(), listed_).second) {
        id->fail(fmt::format("an earlier curve has the id {} too", in_quotes(id->as<std::string>())));
    }
    if (!id && name && name->json().is_string()) {
        indices_.emplace(name->as<std::string>(), listed_);
    }
    ++listed_;
}

Curve CurveReader::read(JsonView json) const {
    json.allow_keys({"id",     "type",     "name",          "named_inputs", "inputs", "range",  "progress",
                     "adjust", "outside",  "interpolation", "time_unit",    "keys",   "stride", "value",
                     "values", "interval", "operator",      "operand",      "data",   "layout", "trailing"});
    Curve curve{.type = read_type(json), .trailing = hex_or_none(json, "trailing")};
    if (const std::optional<JsonView> name = json.find("name")) {
        curve.name = name_from_json(*name);
    }
    for (const auto& row : data_keys) {
        if (row.name != name_of(data_keys, curve.type) && json.find(row.name)) {
            json[row.name].fail(fmt::format("a curve of this type has no \"{}\"", row.name));
        }
    }
    const std::optional<JsonView> unit = json.find("time_unit");
    const float per_second = unit ? unit->one_of(time_units, "unit").value : 1;
    if (json.get("data", true)) {
        curve.data = read_data(json, curve.type, per_second);
    }
    read_timing(json, curve, per_second);

    const auto read_list = [&](std::string_view key, auto& items, auto read_item) {
        if (const std::optional<JsonView> list = json.find(key)) {
            const std::vector<JsonView> views = list->items();
            items.emplace(views.size());
            std::transform(views.begin(), views.end(), items->begin(), read_item);
        }
    };
    read_list("named_inputs", curve.named_inputs, name_from_json);
    read_list("inputs", curve.inputs, [&](JsonView input) { return look_up(input); });
    read_list("layout", curve.layout, [](JsonView part) {
        return part.json().is_object() ? raw_from_json(part)
                                       : Paragraph{named_from_json(part, attributes, "attribute")};
    });
    return curve;
}

std::uint32_t CurveReader::look_up(JsonView json) const {
    if (json.json().is_object()) {
        json.allow_keys({"curve_index"});
        return json["curve_index"].as<std::uint32_t>();
    }
    const auto found = indices_.find(json.as<std::string>());
    if (found == indices_.end()) {
        std::vector<std::string> ids;
        std::transform(indices_.begin(), indices_.end(), std::back_inserter(ids),
                       [](const auto& row) { return row.first; });
        json.fail(no_such("curve with the id", json.as<std::string>(), ids));
    }
    return found->second;
}

std::uint32_t CurveReader::refer(JsonView json) {
    if (json.json().is_string() || json.json().contains("curve_index")) {
        return look_up(json);
    }
    added_.push_back(json.json().is_object() ? read(json) : constant_curve(json.as<float>()));
    return listed_ + static_cast<std::uint32_t>(added_.size() - 1);
}

} // namespace troupe::jstudio
