#pragma once

#include "troupe/core/file.hpp"

#include <nlohmann/json.hpp>

namespace troupe {

/// Keys keep their order, and fractions are 32-bit floats, as in all four engines.
using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

/// Parses JSON as people save it: in any encoding of `decode_text`, with comments and trailing commas.
/// A mistake, or a key that stands twice, is an Error with its line.
[[nodiscard]] Json parse_json(std::string_view text);
[[nodiscard]] Json read_json(const File& file);

/// JSON for people and for version control: whatever is short stays on one line, and lists of numbers wrap.
/// Floats take their shortest exact form. One that isn't finite becomes its bits, as `"f32:7fc00000"`.
[[nodiscard]] std::string format_json(const Json& json);
[[nodiscard]] Bytes write_json(const Json& json);

[[nodiscard]] inline Json text_or_null(std::string_view text) {
    return text.empty() ? Json() : Json(text);
}

/// An object that opens with `"schema": "troupe.<format>/<version>"`.
[[nodiscard]] Json new_document(std::string_view format, int version = 1);

} // namespace troupe
