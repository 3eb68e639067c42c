#pragma once

#include "job/mouth_options.hpp"
#include "sonic/planner/planner.hpp"
#include "troupe/core/limits.hpp"

/// The options of Sonic Adventure's jobs.
namespace troupe::sonic::verbs::option {

using namespace troupe::option;

inline constexpr Option<std::string> face{.name = "face",
                                          .unit = "STRING",
                                          .help =
                                              "A face string, such as CDE0. With no string, it means the face table",
                                          .arity = Arity::optional};
inline constexpr Option<std::string> gameplay{
    .name = "gameplay",
    .unit = "ID",
    .help = "One animation as levels play it: an ID, a letter, hurt, frozen or icecap",
    .arity = Arity::optional};
inline constexpr Option<std::string> table{"table", "FILE", "Take the face table from sonic.exe, 1ST_READ.BIN or JSON"};

[[nodiscard]] Character parse_character(std::string_view text);
inline constexpr Option<Character> character{
    .name = "character",
    .unit = "NAME",
    .help = "sonic (the default), tails, knuckles, amy, tikal, big, eggman, gamma or super-sonic",
    .parse = parse_character};

inline constexpr Option<std::uint32_t> seed{.name = "seed",
                                            .unit = "N",
                                            .help = "The number that decides when the eyes blink. The default is 1",
                                            .range = {0, 0xFFFFFFFF}};
inline constexpr Option<std::uint32_t> ticks{
    .name = "ticks", .unit = "N", .help = "Play exactly this many ticks", .range = {1, limits::take_values}};
inline constexpr Option<bool> state{"state", "",
                                    "Also show the mouth's opening, the face task's mode and facewk's fields"};
inline constexpr Option<std::size_t> expression{
    .name = "expression", .unit = "N", .help = "Export the head with this one expression", .range = {0, 127}};

/// A head is about 6 units wide, so the default is far above rounding, and far below what an eye sees.
inline constexpr Option<float> tolerance{.name = "tolerance",
                                         .unit = "UNITS",
                                         .help = "A point that moved less than this keeps its place",
                                         .range = {0, 1},
                                         .usual = "0.0001"};

inline constexpr auto moods =
    std::to_array<Named<Mood>>({{Mood::neutral, "neutral"}, {Mood::angry, "angry"}, {Mood::happy, "happy"}});
inline constexpr Option<Mood> mood{.name = "mood",
                                   .unit = "MOOD",
                                   .help = "neutral, angry or happy speech",
                                   .usual = "neutral",
                                   .parse = one_of<moods>};

} // namespace troupe::sonic::verbs::option
