#pragma once

#include "job/engine.hpp"

namespace troupe::oni::verbs {

void info(Job& job);
void check(Job& job);
[[nodiscard]] Take play(Job& job);
void convert(Job& job);
[[nodiscard]] std::vector<Member> members(Job& job, const Input& archive);
void put(Job& job);
[[nodiscard]] std::vector<File> companions(Job& job);

} // namespace troupe::oni::verbs
