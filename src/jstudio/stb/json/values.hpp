#pragma once

#include "core/bytes/bits.hpp"
#include "core/json/at_value.hpp"
#include "troupe/jstudio/stb.hpp"

/// Small values that several parts of the JSON forms share.
namespace troupe::jstudio {

/// Shift-JIS bytes from text.
[[nodiscard]] std::string bytes_from_text(JsonView json);

/// Text if the name is that and a NUL; otherwise its `hex` and any odd `padding`.
[[nodiscard]] Json name_json(const Name& name);
[[nodiscard]] Name name_from_json(JsonView json);

/// Adds a `name`, unless it is empty.
void add_name(Json& object, const Name& name);

/// A number, which may also be written as text in hexadecimal: `"0x3817"`.
[[nodiscard]] std::uint32_t word_from_json(JsonView json);

/// A paragraph as its type and `hex`, for one that isn't understood.
[[nodiscard]] Json raw_json(const Paragraph& paragraph);
[[nodiscard]] Paragraph raw_from_json(JsonView json);

/// Adds bytes as hex, unless there are none.
void add_hex(Json& object, const char* key, ByteView bytes);
[[nodiscard]] Bytes hex_or_none(JsonView object, std::string_view key);

/// Adds a value, unless it is the usual one.
template <class T>
void add_unusual(Json& object, const char* key, const T& value, const std::type_identity_t<T>& usual) {
    if (value != usual) {
        object[key] = value;
    }
}

template <std::size_t size> void add_reserved(Json& object, const std::array<std::uint8_t, size>& reserved) {
    if (reserved != std::array<std::uint8_t, size>{}) {
        add_hex(object, "reserved", reserved);
    }
}

template <std::size_t size> void read_reserved(JsonView object, std::array<std::uint8_t, size>& reserved) {
    const Bytes bytes = hex_or_none(object, "reserved");
    if (!bytes.empty() && bytes.size() != size) {
        object["reserved"].fail(fmt::format("expected {} bytes", size));
    }
    std::copy(bytes.begin(), bytes.end(), reserved.begin());
}

template <class T> [[nodiscard]] std::optional<T> optional_member(JsonView object, std::string_view key) {
    const std::optional<JsonView> member = object.find(key);
    return member ? std::optional(member->as<T>()) : std::nullopt;
}

/// A number by its name in a table, or as itself if it has none.
template <class Table> [[nodiscard]] Json named_json(const Table& table, std::uint32_t number) {
    for (const auto& row : table) {
        if (static_cast<std::uint32_t>(row.value) == number) {
            return row.name;
        }
    }
    return number;
}

template <class T = std::uint32_t, class Table>
[[nodiscard]] T named_from_json(JsonView json, const Table& table, std::string_view what) {
    return json.json().is_string() ? static_cast<T>(json.one_of(table, what).value) : json.as<T>();
}

} // namespace troupe::jstudio
