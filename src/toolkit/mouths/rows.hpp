#pragma once

#include "job/engine.hpp"

/// The lip-sync jobs that know no game: mouth shapes for drawn characters, and speech on an avatar.
namespace troupe::toolkit {

[[nodiscard]] std::vector<Row> mouth_shape_rows();
[[nodiscard]] std::vector<Row> avatar_rows();

} // namespace troupe::toolkit
