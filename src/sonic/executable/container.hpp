#pragma once

#include "job/container.hpp"

namespace troupe::sonic {

/// One of the game's programs, whose members are its heads and its face table. They can only be read.
extern const troupe::Container program_container;

} // namespace troupe::sonic
