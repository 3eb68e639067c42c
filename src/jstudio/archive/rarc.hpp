#pragma once

#include "troupe/jstudio/archive.hpp"

namespace troupe::jstudio {

/// The hash that the game compares before it compares a name.
[[nodiscard]] std::uint16_t name_hash(std::string_view name);

} // namespace troupe::jstudio
