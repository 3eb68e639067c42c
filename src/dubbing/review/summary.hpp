#pragma once

#include "dubbing/review/review.hpp"
#include "dubbing/takes/choice.hpp"

/// The parts of a dub's summary that are the same for every game.
namespace troupe::dubbing {

/// Names as a wrapped, indented list below a heading. Empty if there are none.
[[nodiscard]] std::string headed_list(std::string_view heading, const std::vector<std::string>& names);

/// Warns of each take that was skipped, and lists them in the JSON.
void warn_of_skipped(Job& job, std::span<const Refused> refused);

/// A take's file, with what was done to it.
[[nodiscard]] std::string take_cell(const UsedTake& take);

/// What the JSON says of any take.
[[nodiscard]] Json take_json(const UsedTake& take);

/// Ends the sentence that says what was dubbed: whether it was written, and how many takes have warnings.
[[nodiscard]] std::string outcome_text(const Job& job, std::span<const UsedTake> takes);

/// Lists what was sent and not used, also in the JSON.
[[nodiscard]] std::string report_unused(Job& job, const Choice& choice, const Script& script,
                                        const std::function<std::string(LineId)>& name_of_line);

} // namespace troupe::dubbing
