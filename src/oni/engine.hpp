#pragma once

#include "job/engine.hpp"

namespace troupe::oni {

[[nodiscard]] const Engine& engine();

} // namespace troupe::oni
