#pragma once

#include "jstudio/stb/json/curve_json.hpp"
#include "jstudio/stb/json/shorthand.hpp"

namespace troupe::jstudio {

/// A step for each command, less a plain last `end`.
[[nodiscard]] Json sequence_json(const Object& object, std::span<const std::string> curve_ids,
                                 const Shorthand& shorthand);

/// The sequence of an object that has its kind and name. With `terminated`, it gets an `end` if it lacks one.
[[nodiscard]] std::vector<Command> sequence_from_json(const Object& object, const std::vector<JsonView>& steps,
                                                      bool terminated, CurveReader& curves, const Shorthand& shorthand);

} // namespace troupe::jstudio
