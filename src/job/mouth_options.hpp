#pragma once

#include "job/options.hpp"
#include "troupe/lipsync/lipsync.hpp"

#include <array>

namespace troupe::lipsync {

inline constexpr auto style_names = std::to_array<Named<Style>>({{Style::game, "game"}, {Style::natural, "natural"}});

/// A level in decibels, or `off`.
[[nodiscard]] float parse_gate(std::string_view text);

/// Reads the three options below, for every job that makes a curve.
[[nodiscard]] Settings settings_from(const Options& options);

} // namespace troupe::lipsync

namespace troupe::option {

inline constexpr Option<lipsync::Style> style{.name = "style",
                                              .unit = "STYLE",
                                              .help = "game follows the loudness, and natural moves like a real jaw",
                                              .usual = "game",
                                              .parse = one_of<lipsync::style_names>};
inline constexpr Option<float> gain{
    .name = "gain", .unit = "FACTOR", .help = "How wide the mouth opens", .range = {0, 100}, .usual = "1"};
inline constexpr Option<float> gate{
    .name = "gate",
    .unit = "DB",
    .help = "Shut the mouth below this level, such as -45, or never with off. The default follows the noise",
    .parse = lipsync::parse_gate};

} // namespace troupe::option
