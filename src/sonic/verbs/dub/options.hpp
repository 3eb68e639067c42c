#pragma once

#include "dubbing/options.hpp"
#include "sonic/dub/mouth.hpp"
#include "sonic/verbs/options.hpp"

/// The options of Sonic Adventure's dubs.
namespace troupe::sonic::verbs::option {

using namespace dubbing::option;

inline constexpr Option<VoiceLanguage> cast{
    .name = "voices",
    .unit = "LANGUAGE",
    .help = "Which of Sonic Adventure's voices to use or replace: english (the default) or japanese",
    .parse = one_of<voice_language_names>};
inline constexpr Option<MouthPolicy> policy{
    .name = "policy",
    .unit = "WHEN",
    .help = "When a mouth moves: follow (where the scene's own mouth speaks; the default), always or off",
    .parse = one_of<mouth_policies>};
inline constexpr Option<MouthMood> line_mood{.name = "mood",
                                             .unit = "MOOD",
                                             .help = "auto (as in the scene; the default), neutral, angry or happy",
                                             .parse = one_of<mouth_moods>};
inline constexpr Option<std::string> mod_lines{
    .name = "select",
    .unit = "NUMBER",
    .help = "Of a mod's own voices, plan only this one again. You can give several",
    .arity = Arity::many};
inline constexpr Option<bool> keep_loudness{"keep-loudness", "", "Don't make the takes as loud as the game's lines"};
inline constexpr Option<bool> fit_scene{
    "fit", "", "Make each take of a cutscene as long as the old line: by speeding it up, or by adding silence"};
inline constexpr Option<std::uint32_t> voice_rate{
    .name = "rate",
    .unit = "HZ",
    .help = "The sample rate to store. The default is that of each take, up to 48000",
    .range = {4000, 96000}};

} // namespace troupe::sonic::verbs::option
