#pragma once

#include "job/engine.hpp"

/// The entries of the Engine table, a source file for each.
namespace troupe::evilengine::verbs {

void info(Job& job);
void check(Job& job);
[[nodiscard]] Take play(Job& job);
void convert(Job& job);
[[nodiscard]] std::vector<Member> members(Job& job, const Input& input);
void put(Job& job);
void lipsync(Job& job);
void dub(Job& job);

/// `convert` from archives to one WAV file, or to a folder of them with a work list.
void export_sounds(Job& job);

/// `convert` from audio into the `--base` archive: `dub`, except that an unedited export changes nothing.
void import_sounds(Job& job);

} // namespace troupe::evilengine::verbs
