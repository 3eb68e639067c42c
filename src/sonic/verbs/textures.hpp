#pragma once

#include "job/row.hpp"
#include "sonic/head/scene.hpp"

/// The jobs on texture archives, and the textures and pupils that heads are exported with.
namespace troupe::sonic::verbs {

[[nodiscard]] std::vector<Row> texture_rows();

/// Whether one of the inputs is the folder of a game, with its programs.
[[nodiscard]] bool has_game_folder(const Job& job);

/// The mods in a game's folder may be switched off, so they count only when they are named.
[[nodiscard]] bool is_in_installed_mod(const Input& input);

/// `--base` and the inputs that a head is made from. Of a game's folder, that is the program with the character's head.
[[nodiscard]] std::vector<Input> head_files(const Job& job);

/// The archives that a head's file has near it: beside a model under its name, or in the game that a program is in.
[[nodiscard]] std::vector<Input> archives_near(const Job& job, const Input& file, std::string_view name);

/// The head's pictures, from the inputs or from near its files, and its pupils. It reports what doesn't fit.
[[nodiscard]] Looks looks_of(Job& job, const Head& head);

} // namespace troupe::sonic::verbs
