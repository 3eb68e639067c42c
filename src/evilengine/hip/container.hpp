#pragma once

#include "job/container.hpp"

namespace troupe::evilengine {

/// A HIP or HOP file, whose members are its assets.
extern const Container hip_container;

} // namespace troupe::evilengine
