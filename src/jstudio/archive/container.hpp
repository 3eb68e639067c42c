#pragma once

#include "job/container.hpp"

namespace troupe::jstudio {

/// A RARC archive, in Yaz0 or not, or any other file in Yaz0.
extern const Container package_container;

} // namespace troupe::jstudio
