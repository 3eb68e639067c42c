#pragma once

#include "evilengine/character/character.hpp"
#include "job/row.hpp"

namespace troupe::evilengine::verbs {

/// Whether `--select` names a character or a model, and not a curve.
[[nodiscard]] bool selects_character(const Job& job);
void export_characters(Job& job);

/// `--speaker`: the character who says a line, saying it.
void export_speaker(Job& job);

/// For those two. The scene's findings are reported.
void write_character(Job& job, const std::string& path, const scene::Scene& scene);
[[noreturn]] void fail_state(const Character& character, std::string_view state);

/// `info --speaker`: the conversations, and the characters who can talk.
void list_speakers(Job& job);

[[nodiscard]] bool has_textures(const Job& job);
void export_textures(Job& job);

} // namespace troupe::evilengine::verbs
