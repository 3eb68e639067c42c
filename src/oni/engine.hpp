#pragma once

#include "core/engine.hpp"

namespace troupe::oni {

[[nodiscard]] const Engine& engine();

} // namespace troupe::oni
