#pragma once

#include "core/text/names.hpp"

/// One description of Oni's structures, from which their bytes, links, JSON and XML all follow.
namespace troupe::oni {

using Names = std::vector<Named<std::int64_t>>;

enum class Kind { u8, u16, u32, i16, f32, vec2, vec3, text, link, record, rotations, pixels };

/// How many values a field has, and where they lie.
enum class Shape {
    one,
    array,          ///< `count` of them, in place.
    list,           ///< They end the structure, which counts them.
    part,           ///< In the bulk data; the structure counts them.
    part_per_frame, ///< In the bulk data, if at all.
    part_alone,     ///< One value in the bulk data, if at all.
};

struct Field {
    std::string_view key;   ///< In JSON.
    std::size_t offset = 0; ///< Of the value or, for a part, of its offset in the bulk data.
    Kind kind = Kind::u8;
    std::size_t size = 0; ///< Of one value.
    Shape shape = Shape::one;
    std::size_t count = 0;
    std::size_t count_offset = 0;
    Kind count_kind = Kind::u8;
    std::vector<Field> fields;    ///< Of a record.
    std::string_view target;      ///< The tag that a link points to.
    const Names* names = nullptr; ///< Of the values or, if `is_mask`, of the bits.
    bool is_mask = false;
    std::int64_t initial = 0;
    std::string_view xpath; ///< In OniSplit's XML, where that isn't the key in PascalCase.

    [[nodiscard]] bool is_part() const { return shape >= Shape::part; }

    /// These return a changed copy, so that a table can describe a field in one line.
    [[nodiscard]] Field times(std::size_t fixed_count) const;
    [[nodiscard]] Field list(Kind counter, std::size_t counter_offset) const;
    [[nodiscard]] Field part(Kind counter, std::size_t counter_offset) const;
    [[nodiscard]] Field part(Shape part_shape) const;
    [[nodiscard]] Field named(const Names& values) const;
    [[nodiscard]] Field mask(const Names& bits) const;
    [[nodiscard]] Field initially(std::int64_t value) const;
    [[nodiscard]] Field xml(std::string_view path) const;
};

/// The spare bytes after a TXCA's last UV, in which the engine's clipper writes.
inline constexpr std::size_t clipper_bytes = 480;

struct Template {
    std::string_view tag;
    std::vector<Field> fields;
    std::size_t spare = 0; ///< What must follow the list.
    std::size_t size = 0;  ///< Without its list.
    std::uint64_t checksum = 0;
    std::uint64_t mac_checksum = 0;
    bool is_opaque = false; ///< Its fields are only its links and its list, which is enough to move it.
};

/// All of the game's types, in the engine's order.
[[nodiscard]] const std::vector<Template>& all_templates();

/// Null for a tag that the game doesn't have.
[[nodiscard]] const Template* find_template(std::string_view tag);

/// Null unless the tag's fields have names.
[[nodiscard]] const Template* find_described(std::string_view tag);

/// For names that are in the tables.
[[nodiscard]] const Field& field_of(std::string_view tag, std::string_view key);
[[nodiscard]] const Field& member_of(const Field& record, std::string_view key);

/// The 19 bones: OniSplit's names, then those of its XML.
[[nodiscard]] const Names& bone_names();

/// What the tables are written with.
namespace table {

[[nodiscard]] Field u8(std::string_view key, std::size_t offset);
[[nodiscard]] Field u16(std::string_view key, std::size_t offset);
[[nodiscard]] Field u32(std::string_view key, std::size_t offset);
[[nodiscard]] Field i16(std::string_view key, std::size_t offset);
[[nodiscard]] Field f32(std::string_view key, std::size_t offset);
[[nodiscard]] Field vec2(std::string_view key, std::size_t offset);
[[nodiscard]] Field vec3(std::string_view key, std::size_t offset);
[[nodiscard]] Field text(std::string_view key, std::size_t offset, std::size_t size);
[[nodiscard]] Field link(std::string_view key, std::size_t offset, std::string_view target);
[[nodiscard]] Field record(std::string_view key, std::size_t offset, std::size_t size, std::vector<Field> fields);

/// Numbers the words of a literal, from `first`, and puts them before `more`. A `-` skips a number.
[[nodiscard]] Names numbered(std::string_view words, std::int64_t first = 0, const Names& more = {});

/// Every type with its size and checksums. The other groups give some of them their fields.
[[nodiscard]] std::vector<Template> opaque_templates();
[[nodiscard]] std::vector<Template> animation_templates();
[[nodiscard]] std::vector<Template> character_templates();

} // namespace table
} // namespace troupe::oni
