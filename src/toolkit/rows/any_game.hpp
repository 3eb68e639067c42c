#pragma once

#include "job/engine.hpp"

namespace troupe::toolkit {

/// The formats that belong to no game, such as sounds and glTF scenes, and the jobs that need none.
[[nodiscard]] const Engine& any_game();

} // namespace troupe::toolkit
