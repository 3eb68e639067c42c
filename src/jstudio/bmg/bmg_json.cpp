#include "jstudio/bmg/bmg_text.hpp"
#include "jstudio/bmg/bmg_words.hpp"
#include "jstudio/bmg/encoding.hpp"
#include "jstudio/documents.hpp"
#include "jstudio/stb/json/values.hpp"

namespace troupe::jstudio {
namespace {

constexpr auto encodings = std::to_array<Named<Encoding>>({
    {Encoding::unspecified, "unspecified"},
    {Encoding::windows_1252, "windows-1252"},
    {Encoding::utf_16, "utf-16"},
    {Encoding::shift_jis, "shift-jis"},
    {Encoding::utf_8, "utf-8"},
});

constexpr std::array<std::string_view, 3> derived_tags{"INF1", "DAT1", "MID1"};

Json section_json(const BmgSection& section) {
    if (!section.bytes) {
        return decode(section.tag);
    }
    return {{"tag", decode(section.tag)}, {section.derived ? "padding" : "hex", to_hex(*section.bytes)}};
}

BmgSection section_from_json(JsonView json) {
    const bool is_object = json.json().is_object();
    BmgSection section{bytes_from_text(is_object ? json["tag"] : json), !is_object || !json.find("hex")};
    if (is_object) {
        json.allow_keys({"tag", "hex", "padding"});
        section.bytes = json[section.derived ? "padding" : "hex"].hex();
    }
    const bool is_known = std::find(derived_tags.begin(), derived_tags.end(), section.tag) != derived_tags.end();
    if (section.tag.size() != 4 || (section.derived && !is_known)) {
        json.fail(R"(expected "INF1", "DAT1", "MID1", or a four-letter "tag" with its "hex")");
    }
    return section;
}

void read_sections(JsonView json, Bmg& bmg) {
    if (!json.find("sections")) {
        const std::vector<JsonView> messages = json["messages"].items();
        const bool with_ids = std::any_of(messages.begin(), messages.end(),
                                          [](JsonView message) { return message.find("id").has_value(); });
        for (const std::string_view tag : std::span(derived_tags).first(with_ids ? 3 : 2)) {
            bmg.sections.push_back({std::string(tag), true});
        }
        return;
    }
    for (const JsonView section : json["sections"].items()) {
        bmg.sections.push_back(section_from_json(section));
    }
    for (const std::string_view tag : std::span(derived_tags).first(2)) {
        const auto first = std::find_if(bmg.sections.begin(), bmg.sections.end(),
                                        [&](const BmgSection& section) { return section.tag == tag; });
        if (first == bmg.sections.end() || !first->derived) {
            json["sections"].fail(fmt::format("the list lacks \"{}\"", tag));
        }
    }
}

Json message_json(const Bmg& bmg, std::size_t index) {
    const Message& message = bmg.messages[index];
    Json json{{"index", index}};
    if (has_ids(bmg)) {
        json["id"] = bmg.id_form == 1 ? Json(id_text(bmg, message)) : Json(message.id);
    }
    if (message.attributes != Bytes(bmg.attribute_size)) {
        add_hex(json, "attributes", message.attributes);
    }
    add_unusual(json, "offset", message.offset, 0);
    json["text"] = message.text ? Json(to_markup(*message.text, bmg.text_encoding())) : Json();
    add_unusual(json, "words", words_of(bmg, message), {});
    return json;
}

std::uint32_t id_from_json(JsonView json) {
    if (!json.json().is_string()) {
        return json.as<std::uint32_t>();
    }
    const auto text = json.as<std::string>();
    const std::vector<std::string_view> parts = split(text, '_');
    const std::int64_t number = parts.size() == 2 ? parse_integer(parts[0]).value_or(-1) : -1;
    const std::int64_t variant = parts.size() == 2 ? parse_integer(parts[1]).value_or(-1) : -1;
    if (number < 0 || number > 0xFFFFFF || !std::in_range<std::uint8_t>(variant)) {
        json.fail(fmt::format("expected an ID such as \"1001_00\", but found {}", in_quotes(text)));
    }
    return static_cast<std::uint32_t>(number << 8 | variant);
}

Message message_from_json(JsonView json, Bmg& bmg) {
    json.allow_keys({"index", "id", "text", "attributes", "offset", "words"});
    const std::size_t position = bmg.messages.size();
    if (json.get<std::uint64_t>("index", position) != position) {
        json["index"].fail(fmt::format("this message stands at {}. Scenes refer to messages by position, so add new "
                                       "ones at the end, and remove none",
                                       position));
    }
    Message message{.attributes = json.find("attributes") ? json["attributes"].hex() : Bytes(bmg.attribute_size),
                    .id = has_ids(bmg) ? id_from_json(json["id"]) : 0,
                    .offset = json.get("offset", 0U)};
    if (message.attributes.size() != bmg.attribute_size) {
        json["attributes"].fail(fmt::format("expected {}", counted(bmg.attribute_size, "byte")));
    }
    if (const JsonView text = json["text"]; !text.json().is_null()) {
        const auto markup = text.as<std::string>();
        try {
            message.text = from_markup(markup, bmg.text_encoding());
        } catch (const Error& error) {
            const bool is_unsure = bmg.text_encoding() == Encoding::unspecified;
            text.fail(error.what() + std::string(is_unsure ? ". For Japanese text, add --encoding shift-jis" : ""));
        }
    }
    if (const std::optional<JsonView> words = json.find("words")) {
        const auto texts = words->as<std::array<std::string, words_a_message>>();
        at_value(*words, [&] { set_words(bmg, message, texts); });
    }
    return message;
}

} // namespace

Json to_json(const Bmg& bmg) {
    Json json = new_document("bmg");
    json["encoding"] = named_json(encodings, static_cast<std::uint32_t>(bmg.encoding));
    if (bmg.text_encoding() != bmg.encoding) {
        json["assumed_encoding"] = name_of(encodings, bmg.assumed_encoding);
    }
    json["group"] = bmg.group;
    json["attribute_size"] = bmg.attribute_size;
    add_unusual(json, "id_form", bmg.id_form, 0);
    add_unusual(json, "id_order", bmg.id_order, Bmg{}.id_order);
    Json messages = Json::array();
    for (std::size_t i = 0; i < bmg.messages.size(); ++i) {
        messages.push_back(message_json(bmg, i));
    }
    json["messages"] = std::move(messages);
    Json& sections = json["sections"] = Json::array();
    std::transform(bmg.sections.begin(), bmg.sections.end(), std::back_inserter(sections), section_json);
    if (bmg.pool) {
        json["pool"] = to_hex(as_bytes(*bmg.pool));
    }
    add_unusual(json, "size_in_blocks", bmg.size_in_blocks, false);
    add_unusual(json, "uncounted", bmg.uncounted, 0);
    add_unusual(json, "cut_short", bmg.cut_short, 0);
    add_reserved(json, bmg.reserved);
    add_hex(json, "trailing", bmg.trailing);
    return json;
}

Bmg bmg_from_json(JsonView json, Encoding assumed) {
    json.expect_schema("bmg");
    json.allow_keys({"schema", "encoding", "assumed_encoding", "group", "attribute_size", "id_form", "id_order",
                     "messages", "sections", "pool", "size_in_blocks", "uncounted", "cut_short", "reserved",
                     "trailing"});
    Bmg bmg{.assumed_encoding = assumed};
    if (const std::optional<JsonView> encoding = json.find("assumed_encoding")) {
        bmg.assumed_encoding = encoding->one_of(encodings, "encoding").value;
    }
    if (unit_size(bmg.assumed_encoding) != 1) {
        json["assumed_encoding"].fail("text in UTF-16 always says so in \"encoding\"");
    }
    if (const std::optional<JsonView> encoding = json.find("encoding")) {
        bmg.encoding = static_cast<Encoding>(named_from_json<std::uint8_t>(*encoding, encodings, "encoding"));
    }
    bmg.group = json.get("group", bmg.group);
    bmg.attribute_size = json.get("attribute_size", bmg.attribute_size);
    bmg.id_form = json.get("id_form", bmg.id_form);
    bmg.id_order = json.get("id_order", bmg.id_order);
    if (const std::optional<JsonView> pool = json.find("pool")) {
        bmg.pool = as_text(pool->hex());
    }
    bmg.size_in_blocks = json.get("size_in_blocks", false);
    bmg.uncounted = json.get("uncounted", 0U);
    bmg.cut_short = json.get("cut_short", 0U);
    read_reserved(json, bmg.reserved);
    bmg.trailing = hex_or_none(json, "trailing");
    read_sections(json, bmg);

    const std::vector<JsonView> messages = json["messages"].items();
    check_limit(std::uint64_t{bmg.attribute_size} * messages.size(), limits::text_bytes, "bytes of attributes");
    for (const JsonView message : messages) {
        bmg.messages.push_back(message_from_json(message, bmg));
    }
    return bmg;
}

} // namespace troupe::jstudio
