#pragma once

#include "job/row.hpp"

/// Heavy Iron's jobs. `rows.cpp` says what each takes and makes.
namespace troupe::evilengine::verbs {

[[nodiscard]] std::vector<Row> rows();

void info(Job& job);
void check(Job& job);
[[nodiscard]] Take play(Job& job);
void put(Job& job);
void dub(Job& job);

void rewrite_archive(Job& job);
void list_archive(Job& job);

/// From archives to one WAV file, or to a folder of them with a work list.
void export_sounds(Job& job);

/// From archives to a script for each character.
void export_script(Job& job);

/// From audio into the `--base` archive: `dub`, except that an unedited export changes nothing.
void import_sounds(Job& job);

/// Whether `lipsync` works on the sounds of archives, and not on recordings.
[[nodiscard]] bool remakes_curves(const Job& job);
void remake_in_archives(Job& job);

} // namespace troupe::evilengine::verbs
