#pragma once

#include "core/json/json_view.hpp"

/// The engine applies the keys of a `set` one after another, but some editors sort a JSON file's keys. So where their
/// order matters, a step repeats it as a list: `{"set": {"sound": 7, "fade_in": 0}, "order": ["sound", "fade_in"]}`.
namespace troupe::jstudio {

/// Null if any order would play the same. For a list of objects, it is a list of lists.
[[nodiscard]] Json order_of(const Json& set);

/// The members of all the set's objects. Keys that `order` lacks stay where they stand, and those that are gone are
/// passed over, so that nobody has to keep the list up to date.
[[nodiscard]] std::vector<std::pair<std::string_view, JsonView>> members_in_order(std::span<const JsonView> groups,
                                                                                  const std::optional<JsonView>& order);

} // namespace troupe::jstudio
