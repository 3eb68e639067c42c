#pragma once

#include "job/options.hpp"

#include <array>

/// The options that every game's dub has.
namespace troupe::dubbing {

enum class Pick { newest };

inline constexpr auto pick_names = std::to_array<Named<Pick>>({{Pick::newest, "newest"}});

namespace option {

using namespace troupe::option;

inline constexpr Option<Pick> pick{.name = "pick",
                                   .unit = "RULE",
                                   .help = "newest: of several takes of a line, use the one that was saved last",
                                   .parse = one_of<pick_names>};
inline constexpr Option<bool> trim{"trim", "", "Remove the silence at both ends of each take"};
inline constexpr Option<bool> match_loudness{"match-loudness", "",
                                             "Make each take as loud as the line that it replaces"};
inline constexpr Option<bool> fit{"fit", "", "Speed a take up, at the same pitch, where the game would cut it off"};
inline constexpr Option<double> max_speed{.name = "max-speed",
                                          .unit = "FACTOR",
                                          .help = "How much faster --fit may make a take",
                                          .range = {1, 2},
                                          .usual = "1.25"};

[[nodiscard]] std::string parse_page_name(std::string_view path);
inline constexpr Option<std::string> report{.name = "report",
                                            .unit = "FILE",
                                            .help = "Write an .html page that plays each conversation, old and new",
                                            .parse = parse_page_name};
inline constexpr Option<bool> skip_unmatched{"skip-unmatched", "",
                                             "Skip takes that match no sound, and files that can't be read"};
inline constexpr Option<bool> dry_run{"dry-run", "", "Show what would change, and write no file of the game"};

} // namespace option
} // namespace troupe::dubbing
