#pragma once

#include "lipsync/analysis.hpp"
#include "lipsync/speech.hpp"

namespace troupe::lipsync {

/// The lips' shape in each frame, from where the spectrum's weight lies.
[[nodiscard]] std::vector<Shape> lip_shapes(const Analysis& analysis);

} // namespace troupe::lipsync
