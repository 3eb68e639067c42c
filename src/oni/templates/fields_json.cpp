#include "oni/templates/fields_json.hpp"

#include "core/json/at_value.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "oni/templates/parts_json.hpp"

namespace troupe::oni {
namespace {

constexpr std::size_t mask_bits = 32;

Json name_or_number(const Names& names, std::int64_t value) {
    const std::string_view name = name_of(names, value);
    return name.empty() ? Json(value) : Json(std::string(name));
}

Json integer_to_json(const Field& field, std::int64_t value) {
    if (!field.is_mask) {
        return field.names == nullptr ? Json(value) : name_or_number(*field.names, value);
    }
    Json bits = Json::array();
    for (std::int64_t bit = 0; value >> bit != 0; ++bit) {
        if ((value >> bit & 1) != 0) {
            bits.push_back(name_or_number(*field.names, bit));
        }
    }
    return bits;
}

std::int64_t integer_in_range(Kind kind, JsonView value) {
    switch (kind) {
    case Kind::u8:
        return value.as<std::uint8_t>();
    case Kind::u16:
        return value.as<std::uint16_t>();
    case Kind::i16:
        return value.as<std::int16_t>();
    default:
        return value.as<std::uint32_t>();
    }
}

float load_float(ByteView bytes, std::size_t offset) {
    return bit_cast<float>(static_cast<std::uint32_t>(load_integer(bytes, offset, Kind::f32)));
}

void store_float(Bytes& bytes, std::size_t offset, JsonView value) {
    store_integer(bytes, offset, Kind::f32, bit_cast<std::uint32_t>(value.as<float>()));
}

Json values_to_json(const Field& field, ByteView bytes, std::size_t offset, std::size_t count, const LinkNamer& namer);

Json value_to_json(const Field& field, ByteView bytes, std::size_t offset, const LinkNamer& namer) {
    Json json;
    switch (field.kind) {
    case Kind::f32:
        return load_float(bytes, offset);
    case Kind::vec2:
    case Kind::vec3:
        for (std::size_t at = 0; at < field.size; at += sizeof(float)) {
            json.push_back(load_float(bytes, offset + at));
        }
        return json;
    case Kind::text: {
        const std::string_view text = as_text(bytes.subspan(offset, field.size));
        return from_windows_1252(before_nul(text));
    }
    case Kind::record:
        for (const Field& member : field.fields) {
            json[std::string(member.key)] = values_to_json(member, bytes, offset + member.offset, member.count, namer);
        }
        return json;
    default: {
        const std::int64_t value = load_integer(bytes, offset, field.kind);
        return field.kind == Kind::link && namer ? namer(static_cast<std::uint32_t>(value))
                                                 : integer_to_json(field, value);
    }
    }
}

bool is_single(const Field& field) {
    return field.shape == Shape::one || field.shape == Shape::part_alone;
}

Json values_to_json(const Field& field, ByteView bytes, std::size_t offset, std::size_t count, const LinkNamer& namer) {
    if (is_single(field)) {
        return value_to_json(field, bytes, offset, namer);
    }
    Json values = Json::array();
    for (std::size_t i = 0; i < count; ++i) {
        values.push_back(value_to_json(field, bytes, offset + i * field.size, namer));
    }
    return values;
}

void store_text(const Field& field, Bytes& bytes, std::size_t offset, JsonView value) {
    const std::string text = stored_text(value);
    if (text.size() > field.size) {
        value.fail(fmt::format("{} must be at most {} characters", in_quotes(value.as<std::string>()), field.size - 1));
    }
    std::copy_n(text.c_str(), std::min(text.size() + 1, field.size), &bytes.at(offset));
}

void store_in_place(const Field& field, Bytes& bytes, std::size_t offset, JsonView value, const LinkFinder& finder);

void store_value(const Field& field, Bytes& bytes, std::size_t offset, JsonView value, const LinkFinder& finder) {
    switch (field.kind) {
    case Kind::f32:
        return store_float(bytes, offset, value);
    case Kind::vec2:
    case Kind::vec3:
        for (const JsonView& item : value.items(field.size / sizeof(float))) {
            store_float(bytes, std::exchange(offset, offset + sizeof(float)), item);
        }
        return;
    case Kind::text:
        return store_text(field, bytes, offset, value);
    case Kind::record:
        for (const auto& member : value.members()) {
            const auto found = std::find_if(field.fields.begin(), field.fields.end(),
                                            [&](const Field& each) { return each.key == member.first; });
            if (found == field.fields.end()) {
                member.second.fail(no_such("key", member.first, keys_of(field.fields)));
            }
            store_in_place(*found, bytes, offset + found->offset, member.second, finder);
        }
        return;
    default:
        store_integer(bytes, offset, field.kind,
                      field.kind == Kind::link && finder ? finder(value, field) : integer_from_json(field, value));
    }
}

void store_in_place(const Field& field, Bytes& bytes, std::size_t offset, JsonView value, const LinkFinder& finder) {
    for (const JsonView& item : field.shape == Shape::array ? value.items(field.count) : std::vector{value}) {
        store_value(field, bytes, std::exchange(offset, offset + field.size), item, finder);
    }
}

/// The values of a list or a part, whose number the JSON decides.
Bytes store_apart(const Field& field, Instance& instance, JsonView value, const LinkFinder& finder) {
    if (field.kind == Kind::rotations) {
        return rotations_from_json(instance, value);
    }
    if (field.kind == Kind::pixels) {
        return pixels_from_json(instance, value);
    }
    const std::vector<JsonView> items = is_single(field) ? std::vector{value} : value.items();
    const ByteView before = bytes_of(instance, field);
    if (field.shape == Shape::part_per_frame) {
        if (const std::int64_t frames = integer_of(instance, "frames");
            !items.empty() && std::cmp_not_equal(items.size(), frames)) {
            value.fail(fmt::format("there are {} {}, but {} frames", items.size(), field.key, frames));
        }
    } else if (!is_single(field) && !(items.empty() && before.empty())) {
        store_integer(instance.data, field.count_offset, field.count_kind, static_cast<std::int64_t>(items.size()));
        if (std::cmp_not_equal(load_integer(instance.data, field.count_offset, field.count_kind), items.size())) {
            value.fail(fmt::format("{} {} are more than the format can count", items.size(), field.key));
        }
    }
    // As long as their number stays the same, the values keep their padding.
    const bool is_new = before.size() != items.size() * field.size;
    Bytes bytes = is_new ? Bytes(items.size() * field.size) : to_bytes(before);
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (is_new) {
            initialise(field, bytes, i * field.size);
        }
        store_value(field, bytes, i * field.size, items[i], finder);
    }
    return bytes;
}

void set_field(Instance& instance, const Field& field, JsonView value, const LinkFinder& finder) {
    if (field.is_part()) {
        const bool is_absent = field.shape == Shape::part_alone && value.json().is_null();
        Bytes part = is_absent ? Bytes() : store_apart(field, instance, value, finder);
        instance.parts.erase(std::string(field.key));
        if (!part.empty()) {
            instance.parts.emplace(field.key, std::move(part));
            store_integer(instance.data, field.offset, Kind::u32, 0);
        }
    } else if (field.shape == Shape::list) {
        const auto old_size = static_cast<std::ptrdiff_t>(bytes_of(instance, field).size());
        const Bytes list = store_apart(field, instance, value, finder);
        const auto start = instance.data.begin() + static_cast<std::ptrdiff_t>(field.offset);
        instance.data.insert(instance.data.erase(start, start + old_size), list.begin(), list.end());
    } else {
        store_in_place(field, instance.data, field.offset, value, finder);
    }
}

} // namespace

std::vector<std::string> keys_of(const std::vector<Field>& fields) {
    std::vector<std::string> keys;
    keys.reserve(fields.size());
    for (const Field& field : fields) {
        keys.emplace_back(field.key);
    }
    return keys;
}

std::string stored_text(JsonView value) {
    const auto given = value.as<std::string>();
    if (given.find('\0') != std::string::npos) {
        value.fail(fmt::format("{} holds a NUL, which would end it", in_quotes(given)));
    }
    return at_value(value, [&] { return to_windows_1252(given); });
}

std::int64_t integer_from_json(const Field& field, JsonView value) {
    if (field.is_mask && value.json().is_array()) {
        const std::int64_t bits = field.kind == Kind::u16 ? mask_bits / 2 : mask_bits;
        std::int64_t mask = 0;
        for (const JsonView& bit : value.items()) {
            mask |= std::int64_t{1} << (bit.json().is_string() ? bit.one_of(*field.names, "name").value
                                                               : bit.integer(0, bits - 1));
        }
        return mask;
    }
    if (field.names != nullptr && !field.is_mask && value.json().is_string()) {
        return value.one_of(*field.names, field.key).value;
    }
    return integer_in_range(field.kind, value);
}

Json get_field(const Instance& instance, std::string_view key, const LinkNamer& namer) {
    const Field& field = field_of(instance.tag, key);
    const ByteView bytes = bytes_of(instance, field);
    if (field.is_part() && bytes.empty()) {
        return field.shape == Shape::part_alone ? Json() : Json::array();
    }
    if (field.kind == Kind::rotations) {
        return rotations_to_json(instance);
    }
    if (field.kind == Kind::pixels) {
        return pixels_to_json(instance);
    }
    const std::size_t count = is_single(field) ? 1 : bytes.size() / field.size;
    return field.is_part() ? values_to_json(field, bytes, 0, count, namer)
                           : values_to_json(field, instance.data, field.offset, count, namer);
}

void set_fields(Instance& instance, JsonView object, const LinkFinder& finder) {
    // In the template's order, which puts a count or a format before the part that it shapes.
    const auto members = object.members();
    for (const Field& field : find_template(instance.tag)->fields) {
        for (const auto& [key, value] : members) {
            if (key == field.key) {
                set_field(instance, field, value, finder);
            }
        }
    }
}

void set_fields(Instance& instance, const Json& object) {
    set_fields(instance, JsonView(object));
}

} // namespace troupe::oni
