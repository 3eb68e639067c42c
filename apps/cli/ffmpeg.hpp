#pragma once

#include "troupe/core/file.hpp"

namespace troupe::cli {

/// `Request::decode_audio`, through the user's own `ffmpeg`. Without it, the Error says how to install it.
[[nodiscard]] File decode_with_ffmpeg(const File& recording, std::string_view container);

} // namespace troupe::cli
