#include "dubbing/review/review.hpp"

#include "dubbing/rules.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::dubbing {
namespace {

bool is_much_shorter(double seconds, double old_seconds) {
    return seconds < std::min(old_seconds * 0.6, old_seconds - 1);
}

void review_sound(UsedTake& take) {
    constexpr std::size_t least_clipped_places = 8;
    constexpr double least_above_noise = 25;
    constexpr double most_gain = 24;
    constexpr double most_shortfall = 1;
    const Place place = take.recording.place();
    const Measures& measures = take.measures;
    if (measures.clipped_places >= least_clipped_places) {
        take.findings.push_back(rules::clipped.in(place, "it is clipped in {}, so it will sound distorted",
                                                  counted(measures.clipped_places, "place")));
    }
    // A cutscene's mix has music where a line has pauses.
    if (take.line.kind == LineKind::speech && measures.above_noise.value_or(least_above_noise) < least_above_noise) {
        take.findings.push_back(
            rules::noisy.in(place, "the voice is only {:.0f} dB above the noise", std::floor(*measures.above_noise)));
    }
    const LoudnessChange loudness = take.loudness.value_or(LoudnessChange());
    if (loudness.decibels > most_gain) {
        take.findings.push_back(rules::boosted.in(
            place, "it is very quiet, and was turned up by {:.0f} dB, with any noise in it", loudness.decibels));
    }
    if (loudness.shortfall > most_shortfall) {
        take.findings.push_back(
            rules::quieter.in(place, "it stays {:.1f} LU quieter than the old line, since more gain would distort it",
                              loudness.shortfall));
    }
}

void review_length(UsedTake& take, const FitSettings& settings, std::string_view longer_limit) {
    const Place place = take.recording.place();
    const Line& line = take.line;
    if (take.timing.overruns(line)) {
        const std::string advice =
            fmt::format("{}ecord it shorter. {}", settings.most_speed ? "R" : "Let troupe fit it, or r", longer_limit);
        take.findings.push_back(
            rules::cut_off.advising(trimmed(advice))
                .in(place, "it speaks for {:.1f} s{}, but the game cuts {} off after {:.1f} s", take.timing.sound_end,
                    take.timing.speed > 1 ? fmt::format(" even at {:.2f} times its speed", take.timing.speed) : "",
                    in_quotes(line.name), *line.limit));
    }
    const bool is_short = is_much_shorter(take.seconds, line.seconds);
    if (line.kind != LineKind::effect && line.seconds > 0 && (is_short || is_much_longer(take.seconds, line.seconds))) {
        take.findings.push_back((is_short ? rules::much_shorter : rules::much_longer)
                                    .in(place, "it lasts {:.1f} s, but the old line {} lasts {:.1f} s", take.seconds,
                                        in_quotes(line.name), line.seconds));
    }
}

} // namespace

std::string UsedTake::changes() const {
    constexpr double least_shown = 0.05;
    std::vector<std::string> parts;
    if (const double cut = timing.trimmed_start + timing.trimmed_end; cut >= least_shown) {
        parts.push_back(fmt::format("trimmed {:.1f} s", cut));
    }
    if (timing.speed > 1) {
        parts.push_back(fmt::format("speed {:.2f}", timing.speed));
    }
    if (loudness) {
        parts.push_back(fmt::format("{:+.1f} dB", loudness->decibels));
    }
    return joined(parts, ", ");
}

bool is_much_longer(double seconds, double old_seconds) {
    return seconds > std::max(old_seconds * 1.3, old_seconds + 0.5);
}

void review(std::span<UsedTake> takes, const FitSettings& settings, std::string_view longer_limit) {
    std::map<std::uint64_t, const UsedTake*> firsts;
    for (UsedTake& take : takes) {
        review_sound(take);
        review_length(take, settings, longer_limit);
        const UsedTake& first = *firsts.emplace(take.measures.fingerprint, &take).first->second;
        if (first.line.id != take.line.id && take.measures.fingerprint != 0) {
            take.findings.push_back(rules::used_twice.in(
                take.recording.place(), "{} gets the same recording as {}, from {}", in_quotes(take.line.name),
                in_quotes(first.line.name), printable(first.recording.shown())));
        }
    }
}

void review_labels(Job& job, std::span<const LabelledFile> files) {
    constexpr std::size_t most_listed = 8;
    std::vector<std::vector<Label>> stretches(files.size());
    job.in_parallel("Checking labels", files.size(), [&](std::size_t i) {
        // A recording that can't be read is reported with its takes.
        static_cast<void>(error_of([&] { stretches[i] = unlabelled_speech(files[i].file, files[i].labels); }));
    });
    for (std::size_t i = 0; i < files.size(); ++i) {
        std::vector<std::string> times;
        for (const Label& stretch : std::span(stretches[i]).first(std::min(stretches[i].size(), most_listed))) {
            times.push_back(fmt::format("{:.1f} to {:.1f} s", stretch.start, stretch.end));
        }
        if (!times.empty()) {
            job.add(rules::unlabelled.in({files[i].file.path()},
                                         "it has speech without a label, which is not used: {}{}", joined(times, ", "),
                                         stretches[i].size() > most_listed ? ", and more" : ""));
        }
    }
}

} // namespace troupe::dubbing
