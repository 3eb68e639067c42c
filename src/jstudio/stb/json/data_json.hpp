#pragma once

#include "core/json/json_view.hpp"
#include "troupe/jstudio/stb.hpp"

namespace troupe::jstudio {

/// A data paragraph as a list of records, or as an object if it has an ID or is unusual. Nothing for any other.
[[nodiscard]] std::optional<Json> data_json(const Paragraph& paragraph);
[[nodiscard]] Paragraph data_from_json(JsonView json);

} // namespace troupe::jstudio
