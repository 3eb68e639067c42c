#include "dubbing/fitting/fitting.hpp"

#include "dubbing/fitting/speed.hpp"
#include "dubbing/options.hpp"

#include <algorithm>

namespace troupe::dubbing {

FitSettings fit_settings(const Options& options) {
    const bool fits = options.has(option::fit) || options.has(option::max_speed);
    return {.trims = options.has(option::trim),
            .matches_loudness = options.has(option::match_loudness),
            .most_speed = fits ? std::optional(options.value(option::max_speed)) : std::nullopt};
}

bool Timing::overruns(const Line& line) const {
    constexpr double unheard = 0.02;
    return line.limit && sound_end > *line.limit + unheard;
}

Timing fit_length(Wave& take, const Measures& measures, const Line& line, const FitSettings& settings) {
    // What fades in and out below the noise is still heard, so some of the silence stays.
    constexpr double kept_before = 0.1;
    constexpr double kept_after = 0.15;
    const double length = take.seconds();
    const bool trims = settings.trims && line.kind != LineKind::cutscene;
    const double start = trims ? std::max(measures.sound_start - kept_before, 0.0) : 0;
    double end = trims ? std::min(measures.sound_end + kept_after, length) : length;

    const bool must_fit = settings.most_speed && line.limit && end - start > *line.limit;
    if (must_fit) { // Silence at the end goes before any speech is hurried.
        const double last = start + *line.limit;
        end = std::min(end, measures.sound_end <= last ? last : measures.sound_end + kept_after / 3);
    }
    take.crop(take.frames_in(start), end < length ? take.frames_in(end) : take.frames());
    Timing timing{.trimmed_start = start, .trimmed_end = length - end};

    if (const double slow = take.seconds(); must_fit && slow > *line.limit && *settings.most_speed > 1) {
        const std::size_t frames = take.frames_in(std::max(*line.limit, slow / *settings.most_speed));
        take = sped_up(std::move(take), frames);
        timing.speed = std::min(slow / take.seconds(), *settings.most_speed);
    }
    timing.sound_end = std::min((measures.sound_end - start) / timing.speed, take.seconds());
    return timing;
}

} // namespace troupe::dubbing
