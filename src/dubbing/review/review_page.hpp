#pragma once

#include "dubbing/review/progress.hpp"
#include "dubbing/review/review.hpp"

namespace troupe::dubbing {

struct ReviewPage {
    const Script& script;
    const DubProgress& progress;
    std::span<const UsedTake> takes;
    Findings other_findings; ///< Those that belong to no take in the game.
    std::set<LineId> dubbed; ///< By this run or an earlier one.
    LineAudio old_audio;
    LineAudio new_audio;
    std::set<LineId> written{}; ///< By `write_new_sound`, so `new_audio` isn't asked for them. Each has a take.
};

/// Writes a take's WAV file for the page, if `--report` asks for one, so that it need not be kept until then.
void write_new_sound(Job& job, const Line& line, const File& wav);

/// Writes the page that `--report` names, with its sounds in a folder beside it. It has each conversation in which
/// some line is dubbed.
void write_review_page(Job& job, const ReviewPage& page);

} // namespace troupe::dubbing
