#pragma once

#include "sonic/game/game.hpp"
#include "sonic/subtitles/translator.hpp"
#include "sonic/verbs/subtitles/mods.hpp"

/// Which game, which mod and which languages a translation's job means.
namespace troupe::sonic::verbs {

/// The program that has the subtitles, or else one that shows which release this is. Null if there is none.
[[nodiscard]] const Input* program_among(std::span<const Input> inputs);

/// A game's folder has other people's mods in it, and the folder above it may have the user's. So beside a game, a
/// mod's list of subtitles is meant only if it is an argument of its own, or is the translated copy.
[[nodiscard]] const Input* mod_text_among(const Job& job, std::span<const Input> inputs, const Input* program);

/// `game` may be null. A sheet that is put in knows its source language. One that is renewed keeps it, unless another
/// is asked for.
[[nodiscard]] Translator translator_for(const Job& job, const Game* game, const ModInHand& mod);

} // namespace troupe::sonic::verbs
