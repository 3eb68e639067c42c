#pragma once

#include "job/row.hpp"

/// Sonic Adventure's jobs. `rows.cpp` says what each takes and makes.
namespace troupe::sonic::verbs {

[[nodiscard]] std::vector<Row> rows();

void info(Job& job);
void check(Job& job);
[[nodiscard]] Take play(Job& job);

/// A head has two halves: its model, and the motion with its expressions.
void export_head(Job& job);
void import_head(Job& job);
void convert_half(Job& job);
void export_half(Job& job);
void write_mod(Job& job);

/// The data file of a dub, apart from its mod.
void describe_dub_data(Job& job);
void check_dub_data(Job& job);

void write_table(Job& job);
void write_patch(Job& job);
void list_program(Job& job);

/// Whether `--face` or `--gameplay` names something to play.
[[nodiscard]] bool has_typed_face(const Job& job);
void convert_typed_face(Job& job);
void convert_cues(Job& job);
void convert_lines(Job& job);

void plan_faces(Job& job);
void animate_head(Job& job);

[[nodiscard]] std::vector<File> companions(Job& job);

} // namespace troupe::sonic::verbs
