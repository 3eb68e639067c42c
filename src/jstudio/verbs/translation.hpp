#pragma once

#include "dubbing/sheets/game.hpp"

namespace troupe::jstudio::verbs {

/// The BMG texts among these files. Pikmin 2's font is also looked for beside them.
[[nodiscard]] std::unique_ptr<dubbing::sheets::TextGame> open_texts(Job& job, std::span<const Input> inputs);

} // namespace troupe::jstudio::verbs
