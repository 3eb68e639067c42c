#pragma once

#include "core/rule.hpp"

/// Every finding about discs and patches. docs/discs.md lists them.
namespace troupe::disc::rules {

using namespace severities;

inline constexpr Rule scrubbed{warning, "disc.scrubbed",
                               "Make the patch from a full copy of the disc, as ISO, RVZ or GCZ."};
inline constexpr Rule udf{note, "disc.udf", "To see the new files, use `troupe extract`."};
inline constexpr Rule unchanged{warning, "disc.unchanged", "Give the original game, and the files that you changed."};
inline constexpr Rule skipped{warning, "disc.skipped", "Give the file the path that it has in the game."};
inline constexpr Rule own_table{note, "disc.own-table", "Nothing needs to be done."};
inline constexpr Rule unchecked_patch{warning, "disc.unchecked-patch",
                                      "Ask its maker which image it is for, and try the result before you keep it."};

} // namespace troupe::disc::rules
