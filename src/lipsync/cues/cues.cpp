// The shapes of a line are a shortest path over (frame, shape). A frame costs more the less likely its shape is,
// and every change costs too, so that the mouth doesn't flutter.

#include "lipsync/cues/cues.hpp"

#include "core/text/text.hpp"
#include "lipsync/hearing.hpp"
#include "troupe/lipsync/lipsync.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace troupe::lipsync {
namespace {

constexpr std::size_t shape_count = shape_letters.size();
using ShapeCosts = std::array<float, shape_count>;

/// Two frames of film.
constexpr std::size_t least_hold = 5;

/// A fast speaker's changes are made dearer until there are no more than this many. One word may have more.
constexpr std::size_t most_cues_a_second = 7;
constexpr std::size_t cues_for_a_word = 5;
constexpr float least_change_cost = 0.6F;

/// Rest costs this much more to start, so that the short silence in a "t" or a "k" isn't one.
constexpr float resting_cost = 3;

/// What each shape's chance is multiplied by. Without that, B would win every doubt, since most sounds have it.
constexpr ShapeCosts shape_favour{1, 0.35F, 1, 1.5F, 1.4F, 1.5F, 2.5F, 2.5F, 0.45F};

constexpr std::array<std::size_t, phone_count> shapes_of_phones() {
    constexpr std::string_view letters = "XAGBBBBBBEHCFBDDCBBCEF";
    static_assert(letters.size() == phone_count);
    std::array<std::size_t, phone_count> shapes{};
    std::transform(letters.begin(), letters.end(), shapes.begin(), [](char c) { return shape_letters.find(c); });
    return shapes;
}

ShapeCosts frame_costs(const Chances& chances) {
    // One frame alone can't rule out a shape, or a short sound could never be held.
    constexpr float least_chance = 0.1F;
    static constexpr auto shape_of = shapes_of_phones();
    ShapeCosts costs = grouped<shape_count>(chances, shape_of);
    for (std::size_t shape = 0; shape < shape_count; ++shape) {
        costs[shape] = -std::log(costs[shape] * shape_favour[shape] + least_chance);
    }
    return costs;
}

/// The cheapest ways to show the frames before one.
struct Arrivals {
    std::array<bool, shape_count> by_change{}; ///< Whether the way that ends in a shape has only just held it.
    std::uint8_t best_shape = 0;
    double best_cost = HUGE_VAL;
};

std::vector<Arrivals> search_shapes(std::span<const ShapeCosts> frames, std::size_t hold, float change_cost) {
    std::vector<Arrivals> arrivals(frames.size() + 1);
    arrivals.front().best_cost = 0;
    std::array<double, shape_count> held{}; // The costs of the last `hold` frames.
    std::array<double, shape_count> costs{};
    costs.fill(HUGE_VAL);
    for (std::size_t end = 1; end <= frames.size(); ++end) {
        const ShapeCosts& frame = frames[end - 1];
        const ShapeCosts forgotten = end > hold ? frames[end - 1 - hold] : ShapeCosts();
        const double before = end >= hold ? arrivals[end - hold].best_cost : HUGE_VAL;
        const bool is_within = end > hold && end + hold <= frames.size();
        for (std::size_t shape = 0; shape < shape_count; ++shape) {
            held[shape] += double{frame[shape]} - forgotten[shape];
            const float change = change_cost + (shape_letters[shape] == 'X' && is_within ? resting_cost : 0);
            const double staying = costs[shape] + frame[shape];
            const double changing = before + change + held[shape];
            arrivals[end].by_change[shape] = changing < staying;
            costs[shape] = std::min(changing, staying);
        }
        arrivals[end].best_shape =
            static_cast<std::uint8_t>(std::min_element(costs.begin(), costs.end()) - costs.begin());
        arrivals[end].best_cost = costs[arrivals[end].best_shape];
    }
    return arrivals;
}

/// A shape for each frame, along the cheapest way.
std::vector<std::uint8_t> trace_shapes(std::span<const Arrivals> arrivals, std::size_t hold) {
    std::vector<std::uint8_t> shapes(arrivals.size() - 1);
    for (std::size_t end = shapes.size(); end > 0;) {
        const std::uint8_t shape = arrivals[end].best_shape;
        std::size_t start = end;
        while (!arrivals[start].by_change[shape]) {
            --start;
        }
        start -= hold;
        std::fill(shapes.data() + start, shapes.data() + end, shape);
        end = start;
    }
    return shapes;
}

std::size_t count_cues(std::span<const std::uint8_t> shapes) {
    return std::inner_product(shapes.begin() + 1, shapes.end(), shapes.begin(), std::size_t{1}, std::plus<>(),
                              std::not_equal_to<>());
}

char shape_or_stand_in(char shape, std::string_view extended) {
    const bool is_missing = extended_shapes.find(shape) != std::string_view::npos && //
                            extended.find(shape) == std::string_view::npos;
    if (!is_missing) {
        return shape;
    }
    return shape == 'H' ? 'C' : 'A';
}

/// A frame is centred on its time, so its shape starts half a frame earlier.
std::uint64_t cue_start(std::size_t frame, const CueSettings& settings) {
    const double seconds = std::max(0.0, (static_cast<double>(frame) - 0.5) / frames_per_second);
    if (!settings.on_frames) {
        return static_cast<std::uint64_t>(std::llround(100 * seconds));
    }
    // The first hundredth that a reader, rounding down in doubles, puts in the nearest frame.
    const double nearest = std::round(seconds * settings.fps);
    auto start = static_cast<std::uint64_t>(100 * nearest / settings.fps);
    while (settings.fps * (static_cast<double>(start) / 100) < nearest) {
        ++start;
    }
    return start;
}

} // namespace

std::vector<std::uint8_t> held_shapes(std::span<const Chances> phones, std::size_t hold) {
    if (phones.empty()) {
        return {};
    }
    hold = std::min(std::max(hold, least_hold), phones.size());
    const std::size_t most_cues = std::max(phones.size() * most_cues_a_second / frames_per_second, cues_for_a_word);
    std::vector<ShapeCosts> costs(phones.size());
    std::transform(phones.begin(), phones.end(), costs.begin(), frame_costs);
    std::vector<std::uint8_t> shapes;
    float change_cost = least_change_cost;
    do {
        shapes = trace_shapes(search_shapes(costs, hold, change_cost), hold);
        change_cost *= 1.3F;
    } while (count_cues(shapes) > most_cues);
    return shapes;
}

Cues mouth_cues(const File& recording, const CueSettings& settings) {
    const Analysis analysis = analyse(audio::open_audio(recording), Detail::spectrum, settings.gate_db);

    // Rounding to hundredths may take one from a cue.
    const auto hold = static_cast<std::size_t>(std::ceil(frames_per_second * (1 / settings.fps + 0.01)));
    const std::vector<std::uint8_t> shapes = held_shapes(hear(analysis).phones, hold);

    Cues made{.end = analysis.levels.hundredths, .closing = shape_or_stand_in('X', settings.extended)};
    for (std::size_t frame = 0; frame < shapes.size(); ++frame) {
        const char shape = shape_or_stand_in(shape_letters[shapes[frame]], settings.extended);
        if (made.cues.empty() || made.cues.back().shape != shape) {
            made.cues.push_back({cue_start(frame, settings), shape});
        }
    }
    if (made.cues.empty()) {
        made.cues.push_back({0, made.closing});
    }
    return made;
}

std::optional<std::string> parse_extended_shapes(std::string_view text) {
    std::string letters = upper_case(text);
    if (letters.find_first_not_of(extended_shapes) != std::string::npos) {
        return std::nullopt;
    }
    return letters;
}

} // namespace troupe::lipsync
