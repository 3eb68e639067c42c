#pragma once

#include "job/row.hpp"

/// JStudio's jobs. `rows.cpp` says what each takes and makes.
namespace troupe::jstudio::verbs {

[[nodiscard]] std::vector<Row> rows();

void info(Job& job);
void check(Job& job);
[[nodiscard]] Take play(Job& job);
void put(Job& job);

/// Whether the output has an archive's extension, or that of an archive that is its base.
[[nodiscard]] bool writes_archive(const Job& job);
void convert_to_archive(Job& job);
void convert_to_document(Job& job);
void convert_to_scene(Job& job);

void info_of_courses(Job& job);
void check_courses(Job& job);
void convert_scene_list(Job& job);
void add_scene_to_game(Job& job);

} // namespace troupe::jstudio::verbs
