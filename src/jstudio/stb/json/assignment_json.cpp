#include "jstudio/stb/json/assignment_json.hpp"

#include "jstudio/stb/json/values.hpp"
#include "jstudio/stb/paragraph.hpp"

namespace troupe::jstudio {
namespace {

/// One item for each component, or the item alone if there is only one.
template <class Item> Json components_json(const Assignment& assignment, Item item) {
    Json list = Json::array();
    for (std::size_t i = 0; i < assignment.property->components; ++i) {
        list.push_back(item(i));
    }
    return list.size() == 1 ? list.front() : list;
}

template <class Item> Bytes components_from_json(const Property& property, JsonView json, Item item) {
    std::vector<std::uint32_t> words;
    for (const JsonView component : property.components == 1 ? std::vector{json} : json.items(property.components)) {
        words.push_back(bit_cast<std::uint32_t>(item(component)));
    }
    return to_words(words);
}

Json immediate_json(const Assignment& assignment) {
    const Paragraph& paragraph = *assignment.paragraph;
    if (assignment.property->form == Form::boolean && word_of(paragraph) <= 1) {
        return word_of(paragraph) == 1;
    }
    if (assignment.property->form == Form::boolean || assignment.property->form == Form::mode) {
        return word_of(paragraph);
    }
    return components_json(assignment, [&](std::size_t i) { return word_of<float>(paragraph, i); });
}

/// Floats that aren't finite are written as text.
bool is_float(const Json& json) {
    return json.is_number() || (json.is_string() && json.get_ref<const std::string&>().starts_with("f32:"));
}

Paragraph value_from_json(const Property& property, JsonView json, CurveReader& curves) {
    const auto as = [&](Operation operation, Bytes content) {
        return Paragraph{paragraph_type(property.value, operation), std::move(content)};
    };
    const auto number = [](JsonView item) { return item.as<float>(); };
    const Json& value = json.json();
    if (value.is_null()) {
        return as(Operation::stop, {});
    }
    if (value.contains("rate")) {
        json.allow_keys({"rate"});
        return as(Operation::rate, components_from_json(property, json["rate"], number));
    }
    if (value.contains("curve_name")) {
        json.allow_keys({"curve_name"});
        if (property.components != 1) {
            json.fail(fmt::format("only a single value, such as \"{}\", can follow a curve by its name",
                                  find_property(property.first)->name));
        }
        return as(Operation::curve_name, to_bytes(name_from_json(json["curve_name"]).bytes));
    }
    if (property.form == Form::boolean && (value.is_boolean() || value.is_number())) {
        return as(Operation::immediate, to_word(value.is_boolean() ? json.as<bool>() : json.as<std::uint32_t>()));
    }
    if (value.is_array() ? std::all_of(value.begin(), value.end(), is_float) : is_float(value)) {
        return as(Operation::immediate, components_from_json(property, json, number));
    }
    return as(Operation::curve,
              components_from_json(property, json, [&](JsonView item) { return curves.refer(item); }));
}

} // namespace

std::optional<Json> assignment_json(const Assignment& assignment, std::span<const std::string> curve_ids) {
    const Paragraph& paragraph = *assignment.paragraph;
    const bool is_name = assignment.operation == Operation::name || assignment.operation == Operation::curve_name;
    // The Wind Waker takes every operation that any game takes.
    if (!assignment.is_allowed(Game::wind_waker) ||
        (!is_name && paragraph.content.size() != assignment.payload_size())) {
        return std::nullopt;
    }
    const auto name = [&] { return name_json({std::string(as_text(paragraph.content))}); };
    switch (assignment.operation) {
    case Operation::stop:
        return assignment.property->form == Form::trigger ? Json(true) : Json();
    case Operation::immediate:
        return immediate_json(assignment);
    case Operation::rate:
        return Json{{"rate", immediate_json(assignment)}};
    case Operation::curve_name:
        return Json{{"curve_name", name()}};
    case Operation::curve:
        return components_json(assignment,
                               [&](std::size_t i) { return reference_json(word_of(paragraph, i), curve_ids); });
    case Operation::name:
        return name();
    case Operation::id:
        return Json(word_of(paragraph));
    }
    return std::nullopt;
}

Paragraph assignment_from_json(const Property& property, JsonView json, CurveReader& curves) {
    const auto type = [&](Operation operation) { return paragraph_type(property.value, operation); };
    if (property.form == Form::name || (property.form == Form::node && !json.json().is_number())) {
        return {type(Operation::name), to_bytes(name_from_json(json).bytes)};
    }
    if (property.form == Form::id || property.form == Form::node || property.form == Form::mode) {
        return {type(property.form == Form::mode ? Operation::immediate : Operation::id),
                to_word(word_from_json(json))};
    }
    if (property.form == Form::trigger) {
        if (!json.as<bool>()) {
            json.fail(fmt::format("\"{}\" can only be true", property.name));
        }
        return {type(Operation::stop)};
    }
    return value_from_json(property, json, curves);
}

} // namespace troupe::jstudio
