#include "core/json/json_view.hpp"

#include "core/bytes/bits.hpp"

#include <cmath>

namespace troupe {
namespace {

std::optional<std::string> pointer_to(const Json* wanted, const Json& from) {
    if (&from == wanted) {
        return "";
    }
    if (from.is_structured()) {
        for (const auto& item : from.items()) {
            if (const std::optional<std::string> rest = pointer_to(wanted, item.value())) {
                return (Json::json_pointer() / item.key()).to_string() + *rest;
            }
        }
    }
    return std::nullopt;
}

std::string describe_value(const Json& value) {
    if (value.is_structured()) {
        return value.is_array() ? "a list" : "an object";
    }
    if (value.is_string()) {
        return "the text " + in_quotes(value.get_ref<const std::string&>());
    }
    return std::string(trimmed(format_json(value)));
}

} // namespace

int JsonView::expect_schema(std::string_view format, int newest) const {
    const std::string prefix = fmt::format("troupe.{}/", format);
    const JsonView schema = (*this)["schema"];
    const std::string& name = schema.string();
    const std::int64_t version = name.starts_with(prefix) ? parse_integer(name.substr(prefix.size())).value_or(0) : 0;
    if (version < 1) {
        schema.fail_expecting(fmt::format("\"{}{}\"", prefix, newest));
    }
    if (version > newest) {
        schema.fail(fmt::format("{} needs a newer troupe; this one reads up to version {}", in_quotes(name), newest));
    }
    return static_cast<int>(version);
}

void JsonView::allow_keys(std::initializer_list<std::string_view> keys) const {
    const auto is_known = [&](const auto& member) {
        return std::find(keys.begin(), keys.end(), member.first) != keys.end();
    };
    if (!std::all_of(object().begin(), object().end(), is_known)) {
        allow_keys(std::vector<std::string>(keys.begin(), keys.end()));
    }
}

void JsonView::allow_keys(std::span<const std::string> keys) const {
    for (const auto& [key, value] : object()) {
        const bool names_schema = value_ == root_ && (key == "schema" || key == "$schema");
        if (!names_schema && std::find(keys.begin(), keys.end(), key) == keys.end()) {
            JsonView(root_, value).fail(no_such("such key as", key, keys));
        }
    }
}

JsonView JsonView::operator[](std::string_view key) const {
    std::vector<std::string> present;
    for (const auto& [name, value] : object()) {
        if (name == key) {
            return {root_, value};
        }
    }
    for (const auto& member : object()) {
        present.push_back(member.first);
    }
    const std::vector<std::string> slips = nearest_names(key, present);
    fail(fmt::format("the key \"{}\" is missing{}", key,
                     slips.empty() ? "" : fmt::format("; is {} meant to be it?", in_quotes(slips.front()))));
}

std::optional<JsonView> JsonView::find(std::string_view key) const {
    for (const auto& [name, value] : object()) {
        if (name == key && !value.is_null()) {
            return JsonView(root_, value);
        }
    }
    return std::nullopt;
}

std::vector<JsonView> JsonView::items() const {
    if (!value_->is_array()) {
        fail_expecting("a list");
    }
    std::vector<JsonView> views;
    views.reserve(value_->size());
    for (const Json& item : *value_) {
        views.push_back({root_, item});
    }
    return views;
}

std::vector<JsonView> JsonView::items(std::size_t count) const {
    std::vector<JsonView> views = items();
    if (views.size() != count) {
        fail(fmt::format("expected {}, but found {}", counted(count, "item"), views.size()));
    }
    return views;
}

std::vector<JsonView> JsonView::items_of(std::string_view key) const {
    const std::optional<JsonView> member = find(key);
    return member ? member->items() : std::vector<JsonView>{};
}

std::vector<std::pair<std::string_view, JsonView>> JsonView::members() const {
    std::vector<std::pair<std::string_view, JsonView>> views;
    for (const auto& [key, value] : object()) {
        views.emplace_back(key, JsonView(root_, value));
    }
    return views;
}

std::int64_t JsonView::integer(std::int64_t least, std::int64_t most) const {
    // Up to here a float holds every whole number, so 12.0 surely means 12.
    constexpr float exact_floats = 1 << 24;
    std::optional<std::int64_t> value;
    if (value_->is_number_float()) {
        const auto real = value_->get<float>();
        if (std::abs(real) < exact_floats && real == std::trunc(real)) {
            value = static_cast<std::int64_t>(real);
        }
    } else if (value_->is_number() &&
               (!value_->is_number_unsigned() || std::in_range<std::int64_t>(value_->get<std::uint64_t>()))) {
        value = value_->get<std::int64_t>();
    }
    if (!value || *value < least || *value > most) {
        fail_expecting(fmt::format("a whole number from {} to {}", least, most));
    }
    return *value;
}

std::uint64_t JsonView::unsigned_integer() const {
    return value_->is_number_unsigned()
               ? value_->get<std::uint64_t>()
               : static_cast<std::uint64_t>(integer(0, std::numeric_limits<std::int64_t>::max()));
}

Bytes JsonView::hex() const {
    std::optional<Bytes> bytes = from_hex(string());
    if (!bytes) {
        fail_expecting("pairs of hexadecimal digits");
    }
    return *std::move(bytes);
}

bool JsonView::boolean() const {
    if (!value_->is_boolean()) {
        fail_expecting("true or false");
    }
    return value_->get<bool>();
}

float JsonView::number() const {
    if (value_->is_number()) {
        return value_->get<float>();
    }
    constexpr std::string_view bits_prefix = "f32:";
    if (value_->is_string() && string().starts_with(bits_prefix)) {
        if (const std::optional<std::uint32_t> bits = parse_id(string().substr(bits_prefix.size()))) {
            return bit_cast<float>(*bits);
        }
    }
    fail_expecting("a number");
}

const std::string& JsonView::string() const {
    if (!value_->is_string()) {
        fail_expecting("text in quotes");
    }
    return value_->get_ref<const std::string&>();
}

const Json::object_t& JsonView::object() const {
    if (!value_->is_object()) {
        fail_expecting("an object");
    }
    return value_->get_ref<const Json::object_t&>();
}

std::string JsonView::pointer() const {
    return pointer_to(value_, *root_).value_or("");
}

void JsonView::fail(std::string_view cause) const {
    Error error{std::string(cause)};
    error.add_context(printable(pointer()));
    throw Error(error);
}

void JsonView::fail_expecting(std::string_view kind) const {
    fail(fmt::format("expected {}, but found {}", kind, describe_value(*value_)));
}

} // namespace troupe
