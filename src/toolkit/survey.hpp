#pragma once

#include "job/job.hpp"

/// The two verbs that look at files of any mix of engines, and change nothing.
namespace troupe::toolkit {

void info(Job& job);
void check(Job& job);

} // namespace troupe::toolkit
