#include "jstudio/stb/json/data_json.hpp"

#include "jstudio/bmg/encoding.hpp"
#include "jstudio/stb/json/values.hpp"
#include "jstudio/stb/records.hpp"

namespace troupe::jstudio {
namespace {

constexpr auto record_types = std::to_array<Named<std::uint8_t>>({
    {0x21, "s8"},
    {0x22, "s16"},
    {0x23, "s32"},
    {0x31, "u8"},
    {0x32, "u16"},
    {0x33, "u32"},
    {Record::text_kind, "text"},
});

/// A list stands for a record with a count, and a lone value for one without.
Json record_json(const Record& record) {
    const std::string_view type = name_of(record_types, record.tag & ~Record::has_count);
    Json items = Json::array();
    for (std::size_t i = 0; i < record.elements.size(); ++i) {
        const Bytes& element = record.elements[i];
        if (record.is_integer()) {
            items.push_back(record.integer(i));
        } else {
            items.push_back(record.is_text() ? decode(as_text(element)) : to_hex(element));
        }
    }
    Json json = type.empty() ? Json{{"tag", record.tag & ~Record::has_count}} : Json::object();
    json[type.empty() ? "hex" : std::string(type)] = (record.tag & Record::has_count) != 0 ? items : items.front();
    return json;
}

Bytes element_from_json(JsonView json, const Record& record, bool is_hex) {
    const std::size_t size = element_size(record.tag);
    if (is_hex) {
        if (json.hex().size() != size) {
            json.fail(fmt::format("the tag calls for {}", counted(size, "byte")));
        }
        return json.hex();
    }
    if (record.is_text()) {
        return to_bytes(bytes_from_text(json));
    }
    const std::int64_t span = std::int64_t{1} << (8 * size);
    const std::int64_t least = (record.tag & 0xF0) == Record::signed_kind ? -span / 2 : 0;
    const Bytes word = to_word(static_cast<std::uint32_t>(json.integer(least, least + span - 1)));
    return to_bytes(ByteView(word).last(size));
}

Record record_from_json(JsonView json) {
    json.allow_keys({"s8", "s16", "s32", "u8", "u16", "u32", "text", "tag", "hex"});
    const bool is_hex = json.find("tag").has_value();
    const auto members = json.members();
    if (members.size() != (is_hex ? 2 : 1) || is_hex != json.find("hex").has_value()) {
        json.fail(R"(a record has one key, such as {"u16": 3} or {"text": ["*ufo", "jet_eff"]})");
    }
    const JsonView value = is_hex ? json["hex"] : members.front().second;
    const bool is_list = value.json().is_array();
    Record record{is_hex ? json["tag"].as<std::uint8_t>() : find_named(record_types, members.front().first)->value};
    record.tag = static_cast<std::uint8_t>((record.tag & ~Record::has_count) | (is_list ? Record::has_count : 0));
    for (const JsonView element : is_list ? value.items() : std::vector{value}) {
        record.elements.push_back(element_from_json(element, record, is_hex));
    }
    return record;
}

Bytes records_from_json(JsonView json) {
    std::vector<Record> records;
    for (const JsonView record : json.items()) {
        records.push_back(record_from_json(record));
    }
    return at_value(json, [&] { return write_records(records); });
}

void add_records(Json& json, ByteView bytes) {
    const std::optional<std::vector<Record>> records = read_records(bytes);
    const std::size_t used = records ? write_records(*records).size() : 0;
    const ByteView rest = bytes.subspan(used);
    if (!records) {
        json["hex"] = to_hex(bytes);
        return;
    }
    Json& list = json["records"] = Json::array();
    std::transform(records->begin(), records->end(), std::back_inserter(list), record_json);
    if (to_bytes(rest) != Bytes(round_up(used, 4) - used)) {
        json["padding"] = to_hex(rest);
    }
}

} // namespace

std::optional<Json> data_json(const Paragraph& paragraph) {
    const std::optional<GameData> data = data_of(paragraph);
    if (!data) {
        return std::nullopt;
    }
    Json json = Json::object();
    if (data->id) {
        json["id"] = data->id->bytes.size() == 4 ? Json(data->number()) : name_json(*data->id);
    }
    add_unusual(json, "unused", data->unused, 0);
    add_records(json, data->bytes);
    return json.size() == 1 && json.contains("records") ? json["records"] : json;
}

Paragraph data_from_json(JsonView json) {
    GameData data;
    std::optional<JsonView> records = json;
    std::optional<JsonView> padding;
    if (json.json().is_object()) {
        json.allow_keys({"id", "unused", "records", "padding", "hex"});
        if (const std::optional<JsonView> id = json.find("id")) {
            data.id = id->json().is_number() ? Name{std::string(as_text(to_word(id->as<std::uint32_t>())))}
                                             : name_from_json(*id);
        }
        data.unused = json.get<std::uint16_t>("unused", 0);
        records = json.find("hex") ? std::nullopt : std::optional(json["records"]);
        padding = json.find("padding");
    }
    Bytes bytes = records ? records_from_json(*records) : json["hex"].hex();
    const Bytes rest = padding ? padding->hex() : Bytes(records ? round_up(bytes.size(), 4) - bytes.size() : 0);
    bytes.insert(bytes.end(), rest.begin(), rest.end());
    data.bytes = bytes;
    return at_value(json, [&] { return data_paragraph(data); });
}

} // namespace troupe::jstudio
