#pragma once

#include "job/engine.hpp"

namespace troupe::sonic {

[[nodiscard]] const Engine& engine();

} // namespace troupe::sonic
