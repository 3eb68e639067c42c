#pragma once

#include "job/row.hpp"
#include "sonic/dub/script.hpp"
#include "sonic/planner/lines.hpp"

/// The jobs of a dub.
namespace troupe::sonic::verbs {

[[nodiscard]] std::vector<Row> dub_rows();

void dub(Job& job);
void export_script(Job& job);
void list_game_lines(Job& job);
void list_dubbed_lines(Job& job);
void check_dub_mods(Job& job);

/// The script in the languages that the options name, with the translations of `--text`. `game` may be null.
[[nodiscard]] dubbing::Script script_for(Job& job, const Game* game, VoiceLanguage voices);

/// The lines of a dub's data file, by `--voices` and in the mood of `--mood`. Each is named by its voice's place.
/// Without `--select`, `--character` leaves out the other speakers.
[[nodiscard]] std::vector<FaceLine> dubbed_lines(const Job& job, const Input& data);

} // namespace troupe::sonic::verbs
