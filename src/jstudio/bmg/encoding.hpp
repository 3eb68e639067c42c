#pragma once

#include "troupe/jstudio/bmg.hpp"

namespace troupe::jstudio {

/// Stored text as UTF-8, without loss. A byte that wouldn't come back the same becomes `{x81}`, and `{` becomes `{{`.
[[nodiscard]] std::string decode(std::string_view bytes, Encoding encoding = Encoding::shift_jis);

/// The reverse. A character that the encoding lacks is an Error.
[[nodiscard]] std::string encode(std::string_view text, Encoding encoding = Encoding::shift_jis);

/// The bytes in the encoding's smallest character.
[[nodiscard]] constexpr std::size_t unit_size(Encoding encoding) {
    return encoding == Encoding::utf_16 ? 2 : 1;
}

} // namespace troupe::jstudio
