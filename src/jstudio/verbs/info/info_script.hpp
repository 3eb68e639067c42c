#pragma once

#include "core/json/json.hpp"
#include "job/job.hpp"
#include "troupe/jstudio/play.hpp"

namespace troupe::jstudio::verbs {

/// A scene's cast, and what happens on each frame.
[[nodiscard]] Description script_of(const Stb& stb, Setting setting);

} // namespace troupe::jstudio::verbs
