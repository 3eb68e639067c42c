#pragma once

#include "core/engine.hpp"

namespace troupe::jstudio {

[[nodiscard]] const Engine& engine();

} // namespace troupe::jstudio
