#pragma once

#include "game.hpp"

/// Puts the DLL's function in place of a face task's `exec`, and takes it out again. Other mods may do the same,
/// another dub among them. A task is written to only when it has just been found in the game's lists.
namespace sadx {

/// Runs in place of a wrapped task's `exec`, and must call `inner`.
using FaceRoutine = void (*)(game::Task& task, game::Exec inner, Speaker speaker);

/// Wraps a task unless it is wrapped already. Returns why it can't, or null.
[[nodiscard]] const char* wrap(game::Task& task, Speaker speaker, FaceRoutine routine);

/// Whether the DLL's function is the task's `exec`, and so has the last word on what shows.
[[nodiscard]] bool is_outermost(const game::Task& task);

/// Gives each task its `exec` back, except for speakers who are still `busy`.
void unwrap_all(bool (*busy)(Speaker));

} // namespace sadx
