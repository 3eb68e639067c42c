#pragma once

#include "jstudio/stb/json/curve_json.hpp"
#include "jstudio/stb/properties.hpp"

namespace troupe::jstudio {

/// The value that stands after a property's name. Nothing if the operation or the size is one that JSON can't spell.
[[nodiscard]] std::optional<Json> assignment_json(const Assignment& assignment, std::span<const std::string> curve_ids);

[[nodiscard]] Paragraph assignment_from_json(const Property& property, JsonView json, CurveReader& curves);

} // namespace troupe::jstudio
