#pragma once

#include "troupe/jstudio/bmg.hpp"

namespace troupe::jstudio {

/// The length of the text that `bytes` opens with: up to the first NUL outside a tag. A broken tag is an Error.
[[nodiscard]] std::size_t text_length(std::string_view bytes, Encoding encoding);

/// From a file's first 16 bytes.
[[nodiscard]] bool is_little_endian_bmg(ByteView head);

[[nodiscard]] bool has_ids(const Bmg& bmg);

} // namespace troupe::jstudio
