#pragma once

#include "job/engine.hpp"

namespace troupe::jstudio {

[[nodiscard]] const Engine& engine();

} // namespace troupe::jstudio
