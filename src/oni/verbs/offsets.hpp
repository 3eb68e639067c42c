#pragma once

#include "oni/level/library.hpp"

namespace troupe::oni::verbs {

/// Moves the bones that `--offset` names, in every level of detail of these assets.
void apply_offset_options(const Job& job, std::span<Asset> assets);

} // namespace troupe::oni::verbs
