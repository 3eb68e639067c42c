#pragma once

#include "job/row.hpp"

/// Oni's jobs. `rows.cpp` says what each takes and makes.
namespace troupe::oni::verbs {

[[nodiscard]] std::vector<Row> rows();

void info(Job& job);
void describe_sources(Job& job);
void check(Job& job);
[[nodiscard]] Take play(Job& job);
void extract_instances(Job& job);
void put_in_level(Job& job);
void put_in_collection(Job& job);

/// Whether the level is the only input, no option picks or changes a part of it, and the output is one file.
[[nodiscard]] bool is_whole_level(const Job& job);
void convert_level(Job& job);
void export_gltf(Job& job);
void export_throw(Job& job);
void export_pictures(Job& job);

/// Whether a glTF input has the notes that troupe's export of a character leaves in it.
[[nodiscard]] bool is_own_export(const Job& job);

/// Whether a scene or a picture was named, or lies in a folder under a name that says what it is.
[[nodiscard]] bool has_sources(const Job& job);
void convert_assets(Job& job);
void retarget_clips(Job& job);

[[nodiscard]] std::vector<File> companions(Job& job);

} // namespace troupe::oni::verbs
