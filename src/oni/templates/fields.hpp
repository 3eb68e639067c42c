#pragma once

#include "core/bytes/byte_reader.hpp"
#include "oni/templates/templates.hpp"
#include "troupe/oni/instances.hpp"

/// An instance's fields, by the names that the templates give them.
namespace troupe::oni {

/// Every instance opens with its own id and its level's.
inline constexpr std::size_t id_bytes = 8;

/// A link is the id of its target, or 0.
[[nodiscard]] constexpr std::uint32_t id_of(std::size_t index) {
    return static_cast<std::uint32_t>(index << 8U | 1U);
}

/// Nothing for a null link, or for one that no instance among `count` has as its id.
[[nodiscard]] std::optional<std::size_t> index_of(std::uint32_t link, std::size_t count);

[[nodiscard]] std::int64_t load_integer(ByteView bytes, std::size_t offset, Kind kind);
void store_integer(Bytes& bytes, std::size_t offset, Kind kind, std::int64_t value);

/// An instance with every field at its initial value. It is unnamed if `name` is empty.
[[nodiscard]] Instance new_instance(std::string_view tag, std::string name = {});
[[nodiscard]] Instance new_placeholder(std::string name);

/// Gives the fields of one value, at `offset`, their initial values.
void initialise(const Field& field, Bytes& bytes, std::size_t offset);

/// The bytes that the fields take, without any spare ones. Throws an Error if `data` is too short for them.
[[nodiscard]] std::size_t used_size(const Template& described, ByteView data);

[[nodiscard]] std::int64_t integer_of(const Instance& instance, std::string_view key);
void set_integer(Instance& instance, std::string_view key, std::int64_t value);
[[nodiscard]] bool has_flag(const Instance& instance, std::string_view flag);

/// The bytes of its structure and all its parts.
[[nodiscard]] std::size_t stored_size(const Instance& instance);

/// The bytes of all of a field's values; none for a part that is absent.
[[nodiscard]] ByteView bytes_of(const Instance& instance, const Field& field);

/// A field's values as `T`, an array of `Number`s or one of them.
template <class T, class Number = float>
[[nodiscard]] std::vector<T> values_of(const Instance& instance, std::string_view key) {
    ByteReader reader(bytes_of(instance, field_of(instance.tag, key)), Endian::little);
    std::vector<T> values(reader.size() / sizeof(T));
    for (T& value : values) {
        std::array<Number, sizeof(T) / sizeof(Number)> numbers{}; // NOLINT(bugprone-sizeof-expression)
        for (Number& number : numbers) {
            number = reader.read<Number>();
        }
        value = troupe::bit_cast<T>(numbers);
    }
    return values;
}

/// The values of a field of links or 32-bit integers.
[[nodiscard]] inline std::vector<std::uint32_t> integers_of(const Instance& instance, std::string_view key) {
    return values_of<std::uint32_t, std::uint32_t>(instance, key);
}

[[nodiscard]] bool holds_links(const Field& field);

struct LinkSite {
    std::size_t offset = 0;
    std::uint32_t link = 0;
    std::string_view target;
    std::string pointer; ///< Below the instance, in its JSON form.
};

/// The links that aren't null. An instance of an unknown type has none.
[[nodiscard]] std::vector<LinkSite> links_of(const Instance& instance);

/// The instance that a link points to, if it has data and the right tag.
[[nodiscard]] std::optional<std::size_t> follow(const InstanceFile& file, std::int64_t link, std::string_view tag);
[[nodiscard]] std::optional<std::size_t> follow(const InstanceFile& file, const Instance& from, std::string_view key);

/// As `follow`, but anything else is an Error.
[[nodiscard]] const Instance& require(const InstanceFile& file, std::int64_t link, std::string_view tag);
[[nodiscard]] const Instance& require(const InstanceFile& file, const Instance& from, std::string_view key);

/// The name of the instance that a link leads to. It is empty if there is none.
[[nodiscard]] std::string name_behind(const InstanceFile& file, std::int64_t link);

/// The id of the instance with this name. A placeholder is added if there is none.
std::uint32_t link_to(InstanceFile& file, const std::string& name);

} // namespace troupe::oni
