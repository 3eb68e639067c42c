#pragma once

#include "core/engine.hpp"

namespace troupe::sonic {

void run_info(Job& job);
void run_check(Job& job);
[[nodiscard]] Take run_play(Job& job);
void run_convert(Job& job);
[[nodiscard]] std::vector<Member> list_members(Job& job, const Input& program);
void run_lipsync(Job& job);

/// A head's other half, or the voices that a cue sheet or a table of lines names.
[[nodiscard]] std::vector<File> find_companions(Job& job);

} // namespace troupe::sonic
