#pragma once

#include "job/job.hpp"

/// The verbs for files that belong to no engine, such as sounds and glTF scenes.
namespace troupe::toolkit {

void describe_shared(Job& job, const Input& input);

/// Throws if the file can't be read.
void check_shared(const Job& job, const Input& input);

/// Turns a sound into WAV. For anything else, it says what would tell troupe the engine.
void convert_shared(Job& job);

} // namespace troupe::toolkit
