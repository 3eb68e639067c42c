#include "jstudio/stb/json/values.hpp"

#include "jstudio/bmg/encoding.hpp"

namespace troupe::jstudio {
namespace {

std::optional<Bytes> padding_from_json(JsonView object) {
    const std::optional<JsonView> padding = object.find("padding");
    return padding ? std::optional(padding->hex()) : std::nullopt;
}

} // namespace

std::string bytes_from_text(JsonView json) {
    const auto text = json.as<std::string>();
    return at_value(json, [&] { return encode(text); });
}

Json name_json(const Name& name) {
    if (!name.padding && !name.bytes.empty() && name.bytes.find('\0') == name.bytes.size() - 1) {
        return text_of(name);
    }
    Json json{{"hex", to_hex(as_bytes(name.bytes))}};
    if (name.padding) {
        json["padding"] = to_hex(*name.padding);
    }
    return json;
}

void add_name(Json& object, const Name& name) {
    if (name != Name{}) {
        object["name"] = name_json(name);
    }
}

Name name_from_json(JsonView json) {
    if (!json.json().is_object()) {
        return {bytes_from_text(json) + '\0'};
    }
    json.allow_keys({"hex", "padding"});
    return {std::string(as_text(json["hex"].hex())), padding_from_json(json)};
}

std::uint32_t word_from_json(JsonView json) {
    if (json.json().is_string() && json.as<std::string>().starts_with("0x")) {
        const std::optional<std::int64_t> number = parse_integer(json.as<std::string>());
        if (number && std::in_range<std::uint32_t>(*number)) {
            return static_cast<std::uint32_t>(*number);
        }
    }
    return json.as<std::uint32_t>();
}

Json raw_json(const Paragraph& paragraph) {
    Json json{{"type", paragraph.type}};
    add_hex(json, "hex", paragraph.content);
    add_unusual(json, "long_header", paragraph.long_header, false);
    if (paragraph.padding) {
        json["padding"] = to_hex(*paragraph.padding);
    }
    return json;
}

Paragraph raw_from_json(JsonView json) {
    json.allow_keys({"type", "hex", "long_header", "padding"});
    return {word_from_json(json["type"]), hex_or_none(json, "hex"), json.get("long_header", false),
            padding_from_json(json)};
}

void add_hex(Json& object, const char* key, ByteView bytes) {
    if (!bytes.empty()) {
        object[key] = to_hex(bytes);
    }
}

Bytes hex_or_none(JsonView object, std::string_view key) {
    const std::optional<JsonView> member = object.find(key);
    return member ? member->hex() : Bytes{};
}

} // namespace troupe::jstudio
