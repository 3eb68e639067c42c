// Steps that follow a voice: a shortest path over (tick, expression), whose edges are single blends.

#include "sonic/face/table.hpp"
#include "sonic/planner/planner.hpp"

#include <algorithm>
#include <limits>

namespace troupe::sonic {
namespace {

using lipsync::Shape;

/// The longest blend that is tried. Holds are joined afterwards, so they may be longer.
constexpr std::size_t longest_blend = 8;
constexpr int longest_step = std::numeric_limits<std::int8_t>::max();

// In the units of `mismatch`. Together they decide only between steps that follow the loudness about equally well.
constexpr float change_cost = 0.02F;      ///< Of changing expression at all, which keeps the mouth from chattering.
constexpr float snap_cost = 0.02F;        ///< Of doing so in a single tick.
constexpr float wrong_shape_cost = 0.03F; ///< Of a tick in another shape than the voice's.
constexpr float plain_cost = 0.06F;       ///< Of a tick of plain speech in a mood.

/// An expression that the steps may use.
struct Target {
    std::int8_t expression = 0;
    Shape shape = Shape::rest; ///< `rest` suits any sound.
    float cost = 0;            ///< For each tick.
    float opening = 0;
};

/// The first is expression 0, on which every line starts and ends.
std::vector<Target> targets_for(Character character, Mood mood) {
    const float plain = mood == Mood::neutral ? 0 : plain_cost;
    std::vector<Target> targets = {{0, Shape::rest, mood == Mood::angry ? plain : 0},
                                   {4, Shape::mid, plain},
                                   {5, Shape::spread, plain},
                                   {6, Shape::round, plain},
                                   {7, Shape::open, plain}};
    if (character == Character::tails) {
        std::swap(targets[2].shape, targets[3].shape);
    }
    if (mood == Mood::angry) {
        targets.insert(targets.end(), {{13}, {14}, {15}});
    } else if (mood == Mood::happy) {
        targets.insert(targets.end(), {{16}, {17}});
    }
    for (Target& target : targets) {
        target.opening = mouth_opening(character, target.expression);
    }
    return targets;
}

class StepSearch {
public:
    StepSearch(const Voice& voice, std::vector<Target> targets)
        : voice_(&voice), targets_(std::move(targets)), knots_((voice.speech_ticks + 1) * targets_.size()) {
        knots_.front().cost = 0;
        for (std::size_t tick = 0; tick < voice.speech_ticks; ++tick) {
            for (std::size_t from = 0; from < targets_.size(); ++from) {
                leave(tick, from);
            }
        }
    }

    /// The steps that reach expression 0 as the speech ends, last first.
    [[nodiscard]] Steps backwards() const {
        Steps steps;
        std::size_t target = 0;
        for (std::size_t tick = voice_->speech_ticks; tick > 0;) {
            const Knot& knot = knots_[tick * targets_.size() + target];
            steps.push_back({static_cast<std::int8_t>(knot.ticks), targets_[target].expression});
            tick -= knot.ticks;
            target = knot.from;
        }
        return steps;
    }

private:
    /// The cheapest way to show one expression in full on one tick.
    struct Knot {
        double cost = std::numeric_limits<double>::infinity();
        std::uint8_t ticks = 0;
        std::uint8_t from = 0;
    };

    [[nodiscard]] float showing_cost(const Target& target, std::size_t tick) const {
        const bool wrong = target.shape != Shape::rest && target.shape != voice_->shapes[tick];
        return target.cost + (wrong ? wrong_shape_cost : 0);
    }

    /// As in the game, a blend of d ticks has the weights 0, 1/d … (d − 1)/d. The sum stops once it passes `enough`.
    [[nodiscard]] float blend_cost(const Target& from, const Target& to, std::size_t start, std::size_t ticks,
                                   double enough) const {
        float cost = &from == &to ? 0 : change_cost + (ticks == 1 ? snap_cost : 0);
        for (std::size_t i = 0; i < ticks && cost <= enough; ++i) {
            const float weight = static_cast<float>(i) / static_cast<float>(ticks);
            cost += mismatch(from.opening + (to.opening - from.opening) * weight, voice_->openings[start + i]) +
                    showing_cost(from, start + i) * (1 - weight) + showing_cost(to, start + i) * weight;
        }
        return cost;
    }

    void leave(std::size_t tick, std::size_t from) {
        const double so_far = knots_[tick * targets_.size() + from].cost;
        for (std::size_t to = 0; to < targets_.size(); ++to) {
            const std::size_t longest = std::min(to == from ? 1 : longest_blend, voice_->speech_ticks - tick);
            for (std::size_t ticks = 1; ticks <= longest; ++ticks) {
                Knot& knot = knots_[(tick + ticks) * targets_.size() + to];
                if (so_far >= knot.cost) {
                    continue;
                }
                const double cost = so_far + blend_cost(targets_[from], targets_[to], tick, ticks, knot.cost - so_far);
                if (cost < knot.cost) {
                    knot = {cost, static_cast<std::uint8_t>(ticks), static_cast<std::uint8_t>(from)};
                }
            }
        }
    }

    const Voice* voice_;
    std::vector<Target> targets_;
    std::vector<Knot> knots_;
};

/// Makes one step of each run of steps that hold an expression.
Steps join_holds(const Steps& steps) {
    Steps joined;
    std::int8_t shown = 0;
    bool holding = false;
    for (const Step& step : steps) {
        const bool holds = step.expression == shown;
        if (holds && holding && joined.back().ticks + step.ticks <= longest_step) {
            joined.back().ticks = static_cast<std::int8_t>(joined.back().ticks + step.ticks);
        } else {
            joined.push_back(step);
        }
        holding = holds;
        shown = step.expression;
    }
    return joined;
}

} // namespace

Steps plan_steps(const Voice& voice, Character character, Mood mood) {
    Steps steps = StepSearch(voice, targets_for(character, mood)).backwards();
    std::reverse(steps.begin(), steps.end());
    // The game never reaches the last step's target, and freezes short of it. So the mouth shuts one step earlier.
    steps.push_back({1, 0});
    return join_holds(steps);
}

} // namespace troupe::sonic
