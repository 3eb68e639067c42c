#pragma once

#include "toolkit/catalogue.hpp"

namespace troupe::toolkit {

/// Refuses an option that the verb doesn't have, and a value that none of its jobs would take.
void check_options(const Request& request);

/// Refuses a value that is wrong for these rows, and warns of each option that none of them uses.
void check_options(Job& job, std::span<const EngineRow> rows);

/// Refuses `--game`, or an option that only one engine has, with a job of another.
void refuse_foreign_options(const Request& request, const Engine& engine);

} // namespace troupe::toolkit
