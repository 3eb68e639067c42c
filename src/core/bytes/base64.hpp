#pragma once

#include "troupe/core/bytes.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace troupe {

[[nodiscard]] std::string to_base64(ByteView bytes);

/// Nothing if the text holds a character that base 64 lacks.
[[nodiscard]] std::optional<Bytes> from_base64(std::string_view text);

} // namespace troupe
