#pragma once

#include "core/engine.hpp"

namespace troupe::evilengine {

[[nodiscard]] const Engine& engine();

} // namespace troupe::evilengine
