#pragma once

#include "job/engine.hpp"

namespace troupe::evilengine {

[[nodiscard]] const Engine& engine();

} // namespace troupe::evilengine
