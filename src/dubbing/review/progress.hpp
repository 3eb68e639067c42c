#pragma once

#include "dubbing/script/script.hpp"

#include <set>

namespace troupe::dubbing {

/// How much of a part of the game is dubbed. Seconds are those of the old lines, so the totals never move.
struct Tally {
    std::string name;
    std::size_t lines_done = 0;
    std::size_t lines = 0;
    double seconds_done = 0;
    double seconds = 0;
};

/// Sound effects don't count. A line that is said in several levels counts in the first.
struct DubProgress {
    DubProgress(const Script& script, const std::set<LineId>& done);

    Tally all;
    std::vector<Tally> characters;
    std::vector<Tally> levels;

    /// One sentence for the whole.
    [[nodiscard]] std::string headline() const;

    /// The headline, and a table for each of the two lists.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string html() const;
    [[nodiscard]] Json json() const;
};

} // namespace troupe::dubbing
