#pragma once

#include "job/engine.hpp"

/// Which engine a request is for.
namespace troupe::toolkit {

/// Refuses an option that the verb lacks, and a `--game` that no engine has.
void check_options(const Request& request);

/// The engine that `--game` names, or that alone has one of the given options. Null if there is none.
[[nodiscard]] const Engine* engine_by_options(const Request& request);

/// The one engine for a verb that makes something, or null if nothing points to one.
/// Refuses files or options of several engines.
[[nodiscard]] const Engine* choose_engine(const Job& job);

} // namespace troupe::toolkit
