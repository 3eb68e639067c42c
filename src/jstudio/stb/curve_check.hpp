#pragma once

#include "jstudio/stb/curve.hpp"
#include "troupe/core/finding.hpp"

namespace troupe::jstudio {

/// `used` marks the curves that a sequence follows. A fault in any other is only a warning.
[[nodiscard]] Findings check_curves(const Stb& stb, const Curves& curves, std::vector<bool> used);

} // namespace troupe::jstudio
