#pragma once

#include "dubbing/fitting/loudness.hpp"
#include "dubbing/fitting/measures.hpp"
#include "dubbing/script/script.hpp"
#include "job/options.hpp"

/// Making a take suit its line: in length first, and then in rate and loudness.
namespace troupe::dubbing {

struct FitSettings {
    bool trims = false;
    bool matches_loudness = false;
    std::optional<double> most_speed; ///< With `--fit`.
};

[[nodiscard]] FitSettings fit_settings(const Options& options);

/// What was done to a take's length, in seconds.
struct Timing {
    double trimmed_start = 0;
    double trimmed_end = 0;
    double speed = 1;
    double sound_end = 0; ///< Where the result's last sound ends.

    /// Whether the game cuts some of it off.
    [[nodiscard]] bool overruns(const Line& line) const;
};

/// Trims the take and speeds it up, as far as the settings ask for that. A cutscene's mix is never trimmed.
Timing fit_length(Wave& take, const Measures& measures, const Line& line, const FitSettings& settings);

} // namespace troupe::dubbing
