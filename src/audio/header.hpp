#pragma once

#include "troupe/core/file.hpp"

namespace troupe::audio {

/// The length that an ADX or a WMA states in its header, so that no decoder is needed. A damaged header is an Error.
/// Nothing for any other content, for a file that was written to a pipe, and for an ADX that ends early.
[[nodiscard]] std::optional<double> seconds_in_header(const File& file);

} // namespace troupe::audio
