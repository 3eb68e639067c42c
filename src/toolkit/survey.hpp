#pragma once

#include "job/job.hpp"

/// The verbs that take files of any mix of games. Each row runs on its own files.
namespace troupe::toolkit {

void info(Job& job);
void check(Job& job);
void extract(Job& job);

} // namespace troupe::toolkit
