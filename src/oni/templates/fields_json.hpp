#pragma once

#include "core/json/json_view.hpp"
#include "oni/templates/fields.hpp"

#include <functional>

namespace troupe::oni {

/// How links are spelt. Without these they are ids, as in the bytes.
using LinkNamer = std::function<Json(std::uint32_t link)>;
using LinkFinder = std::function<std::uint32_t(JsonView spelt, const Field& field)>;

/// One field in its JSON form.
[[nodiscard]] Json get_field(const Instance& instance, std::string_view key, const LinkNamer& namer = {});

/// Sets the fields that an object names, and keeps the others. Keys that are no field are left to the caller.
void set_fields(Instance& instance, JsonView object, const LinkFinder& finder = {});
void set_fields(Instance& instance, const Json& object);

[[nodiscard]] std::vector<std::string> keys_of(const std::vector<Field>& fields);

/// A string as the game's 8-bit text.
[[nodiscard]] std::string stored_text(JsonView value);

/// The number that a name, a list of flags or a plain number stands for in an integer field.
[[nodiscard]] std::int64_t integer_from_json(const Field& field, JsonView value);

} // namespace troupe::oni
