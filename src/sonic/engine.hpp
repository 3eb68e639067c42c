#pragma once

#include "core/engine.hpp"

namespace troupe::sonic {

[[nodiscard]] const Engine& engine();

} // namespace troupe::sonic
