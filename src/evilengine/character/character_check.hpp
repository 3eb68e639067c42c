#pragma once

#include "troupe/evilengine/archive.hpp"

namespace troupe::evilengine {

/// The models, clips and tables that can't be read. It looks only at the games and platforms whose forms
/// troupe knows.
[[nodiscard]] Findings check_characters(const Archive& archive);

} // namespace troupe::evilengine
