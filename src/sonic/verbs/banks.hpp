#pragma once

#include "job/row.hpp"

namespace troupe::sonic::verbs {

/// The jobs on AFS archives and DAT banks.
[[nodiscard]] std::vector<Row> bank_rows();

} // namespace troupe::sonic::verbs
