#pragma once

#include "troupe/core/file.hpp"

/// One curve as `time,opening`: seconds, and 0 to 255.
namespace troupe::evilengine {

/// A row for each frame.
[[nodiscard]] Bytes write_curve_csv(ByteView openings);

/// Rows that aren't one a frame are key frames, joined by straight lines.
[[nodiscard]] Bytes read_curve_csv(const File& file);

} // namespace troupe::evilengine
