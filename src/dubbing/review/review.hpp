#pragma once

#include "dubbing/fitting/fitting.hpp"
#include "dubbing/takes/delivery.hpp"

namespace troupe::dubbing {

/// A take, as it went into the game.
struct UsedTake {
    Recording recording;
    Line line;
    Measures measures;
    Timing timing;
    std::optional<LoudnessChange> loudness;
    double seconds = 0;
    Findings findings; ///< `review` fills it.

    /// What was done to it, such as `trimmed 1.2 s, +3.0 dB`. Empty if nothing was.
    [[nodiscard]] std::string changes() const;
};

[[nodiscard]] bool is_much_longer(double seconds, double old_seconds);

/// Finds what a director should listen to. `longer_limit` is the game's advice on how to give a line more time.
void review(std::span<UsedTake> takes, const FitSettings& settings, std::string_view longer_limit);

/// Warns of speech that no label covers, which no line gets.
void review_labels(Job& job, std::span<const LabelledFile> files);

} // namespace troupe::dubbing
