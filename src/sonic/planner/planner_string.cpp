// The best face string for a voice: a shortest path over (tick, expression), whose edges are letters.

#include "sonic/face/table.hpp"
#include "sonic/planner/planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace troupe::sonic {
namespace {

/// A letter that a mood may use, and what each of its ticks costs beyond the mouth's error.
struct LetterChoice {
    Mood mood;
    char letter;
    float cost;
};

// A mood's own letters are free. The plain ones cost enough to serve only as the small change that makes a line
// end on time. B rests as A does but shuts the mouth sooner, which is worth a blink only now and then.
constexpr auto letter_choices = std::to_array<LetterChoice>({
    {Mood::neutral, 'A', 0},
    {Mood::neutral, 'B', 0.04F},
    {Mood::neutral, 'C', 0},
    {Mood::neutral, 'D', 0},
    {Mood::neutral, 'E', 0},
    {Mood::neutral, 'S', 0},
    {Mood::angry, 'A', 0},
    {Mood::angry, 'B', 0.04F},
    {Mood::angry, 'F', 0},
    {Mood::angry, 'E', 0.55F},
    {Mood::angry, 'S', 0.55F},
    {Mood::happy, 'A', 0},
    {Mood::happy, 'B', 0.04F},
    {Mood::happy, 'G', 0},
    {Mood::happy, 'P', 0},
    {Mood::happy, 'b', 0.25F},
});

// How far from the end of the speech a string may stop. Eight ticks, the shortest letter, always fit between.
constexpr std::size_t earliest_stop = 5;
constexpr std::size_t latest_stop = 7;

/// Each tick of that beyond this many costs as much as a tick of a wholly wrong mouth.
constexpr double free_stop_ticks = 4;

/// What a resting letter pays for each tick of voice that it covers. By error alone, a shut mouth would often
/// beat speech that is out of step, yet a mouth that stays shut on a word looks far worse.
constexpr float mute_cost = 0.8F;

/// One letter, played after one expression.
struct Move {
    char letter = 0;
    std::size_t end = 0;         ///< The state that it leaves.
    std::vector<float> openings; ///< A tick each.
    float cost = 0;
    bool rests = false;
    float off_mood_cost = 0; ///< Resting through speech pays this too, or it would undercut the plain letters.
};

/// Runs the face task itself, so that the search sees what the game shows.
std::vector<float> play_after(std::int8_t expression, const Steps& letter, Character character,
                              const FaceTable& table) {
    Steps steps{{1, expression}};
    steps.insert(steps.end(), letter.begin(), letter.end());
    FaceTask task(table);
    Random random;
    task.set_steps(steps);
    task.tick(random);
    std::vector<float> openings(static_cast<std::size_t>(duration(letter)));
    for (float& opening : openings) {
        task.tick(random);
        opening = mouth_opening(character, task.pose());
    }
    return openings;
}

float off_mood_cost(Mood mood) {
    float most = 0;
    for (const LetterChoice& choice : letter_choices) {
        most = std::max(most, choice.mood == mood ? choice.cost : 0);
    }
    return most;
}

/// Where a string may stand between two letters.
struct StringState {
    std::int8_t expression = 0;
    bool has_spoken = false; ///< Whether a letter so far has opened the mouth.
    std::vector<Move> moves;
};

/// The first is expression 0, before any letter.
std::vector<StringState> states_for(Character character, Mood mood, const FaceTable& table) {
    std::vector<StringState> states(1);
    for (std::size_t state = 0; state < states.size(); ++state) {
        for (const LetterChoice& choice : letter_choices) {
            const std::optional<Steps>& steps = table.at(static_cast<std::size_t>(animation_number(choice.letter)));
            if (choice.mood != mood || !steps || steps->empty() ||
                top_expression(*steps) >= expression_count(character)) {
                continue;
            }
            const auto opens = [&](const Step& step) { return mouth_opening(character, step.expression) > 0; };
            const bool rests = std::none_of(steps->begin(), steps->end(), opens);
            const StringState after{steps->back().expression, states[state].has_spoken || !rests};
            const auto is_after = [&](const StringState& other) {
                return other.expression == after.expression && other.has_spoken == after.has_spoken;
            };
            const auto end =
                static_cast<std::size_t>(std::find_if(states.begin(), states.end(), is_after) - states.begin());
            if (end == states.size()) {
                states.push_back(after);
            }
            states[state].moves.push_back({choice.letter, end,
                                           play_after(states[state].expression, *steps, character, table), choice.cost,
                                           rests, off_mood_cost(mood)});
        }
    }
    return states;
}

/// The last tick that a string may stop on. A word that is shorter than every speech letter still gets one.
std::size_t last_tick_for(const Voice& voice, std::span<const Move> first_moves) {
    std::optional<std::size_t> shortest;
    for (const Move& move : first_moves) {
        if (!move.rests && voice.speech_ticks > 0) {
            shortest = std::min(shortest.value_or(move.openings.size()), move.openings.size());
        }
    }
    return std::max(voice.speech_ticks + latest_stop, shortest.value_or(0));
}

float move_cost(const Move& move, const Voice& voice, std::size_t start) {
    float cost = 0;
    for (std::size_t i = 0; i < move.openings.size(); ++i) {
        const float wanted = voice.at(start + i);
        cost += mismatch(move.openings[i], wanted) + move.cost;
        cost += move.rests && wanted > 0 ? mute_cost * wanted + move.off_mood_cost : 0;
    }
    return cost;
}

/// The cheapest way to reach a state on a tick.
struct Arrival {
    double cost = std::numeric_limits<double>::infinity();
    const Move* by = nullptr;
    std::size_t from = 0; ///< The arrival before.
};

/// The arrival to stop on: one that has spoken, if there is speech. Of those, the cheapest near the end of the speech
/// or, with a table that allows none, the nearest.
std::size_t best_stop(const std::vector<Arrival>& arrivals, std::span<const StringState> all, const Voice& voice) {
    const std::size_t states = all.size();
    std::tuple<bool, std::size_t, double> best{true, std::numeric_limits<std::size_t>::max(), 0};
    std::size_t stop = 0;
    double unplayed = 0; // The cost of the voice after the tick in hand.
    for (std::size_t tick = arrivals.size() / states; tick-- > 0;) {
        unplayed += mismatch(0, voice.at(tick)) + mute_cost * voice.at(tick);
        const std::size_t miss = voice.speech_ticks - std::min(voice.speech_ticks, tick + earliest_stop);
        const double off_time = std::abs(static_cast<double>(tick) - static_cast<double>(voice.speech_ticks));
        const double stop_cost = unplayed + std::max(0.0, off_time - free_stop_ticks);
        for (std::size_t at = tick * states; at < (tick + 1) * states; ++at) {
            const bool is_mute = voice.speech_ticks > 0 && !all[at % states].has_spoken;
            const std::tuple candidate{is_mute, miss, arrivals[at].cost + stop_cost};
            if (std::isfinite(arrivals[at].cost) && candidate <= best) {
                best = candidate;
                stop = at;
            }
        }
    }
    return stop;
}

} // namespace

std::string plan_string(const Voice& voice, Character character, Mood mood, const FaceTable& table) {
    const std::vector<StringState> all = states_for(character, mood, table);
    const std::size_t states = all.size();
    const std::size_t last_tick = last_tick_for(voice, all.front().moves);
    std::vector<Arrival> arrivals((last_tick + 1) * states);
    arrivals.front().cost = 0;

    for (std::size_t at = 0; at < arrivals.size(); ++at) {
        const std::size_t tick = at / states;
        for (const Move& move : all[at % states].moves) {
            const std::size_t end = tick + move.openings.size();
            if (end > last_tick || !std::isfinite(arrivals[at].cost)) {
                continue;
            }
            const double cost = arrivals[at].cost + move_cost(move, voice, tick);
            if (Arrival& next = arrivals[end * states + move.end]; cost < next.cost) {
                next = {cost, &move, at};
            }
        }
    }

    std::string string = "0";
    for (std::size_t at = best_stop(arrivals, all, voice); arrivals[at].by != nullptr; at = arrivals[at].from) {
        string += arrivals[at].by->letter;
    }
    std::reverse(string.begin(), string.end());
    return string;
}

} // namespace troupe::sonic
