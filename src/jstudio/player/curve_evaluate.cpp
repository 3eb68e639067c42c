#include "core/fail.hpp"
#include "jstudio/stb/curve.hpp"
#include "troupe/jstudio/play.hpp"

#include <cmath>

// Everything here is in 64 bits and in the engine's order of operations, so that it rounds to the same floats.
namespace troupe::jstudio {
namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// Turns a curve's time into its parameter, through the progress, the outside modes and the adjustment.
class Clock {
public:
    explicit Clock(const Curve& curve)
        : begin((*curve.range)[0]), end((*curve.range)[1]), adjust(static_cast<Adjust>(curve.adjust.value_or(0))),
          direction_(static_cast<Direction>(curve.progress.value_or(0))),
          outside_(curve.outside.value_or(std::array<std::uint16_t, 2>{})) {}

    [[nodiscard]] double length() const { return end - begin; }
    [[nodiscard]] double middle() const { return 0.5 * (begin + end); }

    [[nodiscard]] double wrapped(double seconds, double shift = 0) const {
        double x = progressed(seconds) + shift - begin;
        if (x < 0) {
            x = apply_outside(outside_[0], x, length());
        } else if (x >= length()) {
            x = apply_outside(outside_[1], x, length());
        }
        return x + begin;
    }

    /// `first` and `last` are the ends onto which `Adjust::stretch` maps the range.
    [[nodiscard]] double parameter(double seconds, double first, double last) const {
        switch (adjust) {
        case Adjust::begin:
            return wrapped(seconds, begin);
        case Adjust::end:
            return wrapped(seconds, end);
        case Adjust::middle:
            return wrapped(seconds, middle());
        case Adjust::stretch:
            return first + (wrapped(seconds) - begin) * (last - first) / length();
        default:
            return wrapped(seconds);
        }
    }

    double begin;
    double end;
    Adjust adjust;

private:
    [[nodiscard]] double progressed(double seconds) const {
        switch (direction_) {
        case Direction::reverse:
            return -seconds;
        case Direction::reverse_begin:
            return begin - (seconds - begin);
        case Direction::reverse_end:
            return end - (seconds - end);
        case Direction::reverse_middle:
            return middle() - (seconds - middle());
        default:
            return seconds;
        }
    }

    Direction direction_;
    std::array<std::uint16_t, 2> outside_;
};

/// A list's values or a keyed curve's keys. Past either end they are mirrored through the end key.
class Points {
public:
    explicit Points(const Curve& curve)
        : values_(curve.data->values), stride_(curve.type == CurveType::list ? 1 : curve.data->stride),
          last_(static_cast<std::ptrdiff_t>(values_.size() / stride_) - 1) {}

    [[nodiscard]] std::ptrdiff_t last() const { return last_; }
    [[nodiscard]] double time(std::ptrdiff_t i) const { return stride_ == 1 ? static_cast<double>(i) : number(i, 0); }
    [[nodiscard]] double value(std::ptrdiff_t i) const { return number(i, stride_ == 1 ? 0 : 1); }
    [[nodiscard]] Knot flat(std::ptrdiff_t i) const { return {time(i), value(i)}; }
    [[nodiscard]] Knot arriving(std::ptrdiff_t i) const { return {time(i), value(i), number(i, 2)}; }
    [[nodiscard]] Knot leaving(std::ptrdiff_t i) const { return {time(i), value(i), number(i, stride_ - 1)}; }

    [[nodiscard]] std::ptrdiff_t first_after(double u) const {
        std::ptrdiff_t low = 0;
        for (std::ptrdiff_t high = last_ + 1; low < high;) {
            const std::ptrdiff_t middle = (low + high) / 2;
            if (time(middle) > u) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

private:
    [[nodiscard]] double number(std::ptrdiff_t i, std::size_t column) const {
        const auto stored = [&](std::ptrdiff_t key) -> double {
            return values_[static_cast<std::size_t>(key) * stride_ + column];
        };
        if (i < 0) {
            return 2 * stored(0) - stored(-i);
        }
        return i > last_ ? 2 * stored(last_) - stored(2 * last_ - i) : stored(i);
    }

    std::span<const float> values_;
    std::size_t stride_;
    std::ptrdiff_t last_;
};

double linear(double u, const Knot& from, const Knot& to) {
    return from.value + (to.value - from.value) * (u - from.time) / (to.time - from.time);
}

/// De Boor's algorithm on the span that starts at point `i`.
double bspline(double u, const Points& points, std::ptrdiff_t i) {
    std::array control{points.value(i - 1), points.value(i), points.value(i + 1), points.value(i + 2)};
    for (std::size_t level = 1; level <= 3; ++level) {
        for (std::size_t k = 3; k >= level; --k) {
            const double from = points.time(i - 3 + static_cast<std::ptrdiff_t>(k));
            const double to = points.time(i + 1 + static_cast<std::ptrdiff_t>(k - level));
            const double weight = (u - from) / (to - from);
            control[k] = (1 - weight) * control[k - 1] + weight * control[k];
        }
    }
    return control[3];
}

Blend blend_of(const Curve& curve) {
    return static_cast<Blend>(curve.interpolation.value_or(0));
}

double interpolate(const Curve& curve, const Points& points, double u) {
    if (std::isnan(u)) {
        return no_value;
    }
    const std::ptrdiff_t next = points.first_after(u);
    if (next == 0 || next > points.last()) {
        return points.value(next == 0 ? 0 : points.last());
    }
    const std::ptrdiff_t i = next - 1;
    if (curve.type == CurveType::hermite) {
        return hermite(u, points.leaving(i), points.arriving(next));
    }
    switch (blend_of(curve)) {
    case Blend::linear:
        return linear(u, points.flat(i), points.flat(next));
    case Blend::plateau:
        return hermite(u, points.flat(i), points.flat(next));
    case Blend::bspline:
        return points.last() == 1 ? linear(u, points.flat(i), points.flat(next)) : bspline(u, points, i);
    default:
        return points.value(i);
    }
}

double transition(const Curve& curve, const Clock& clock, double seconds) {
    const double u = clock.wrapped(seconds);
    const Knot from{clock.begin, curve.data->values[0]};
    const Knot to{clock.end, curve.data->values[1]};
    const auto switching_at = [&](double time) { return u < time ? from.value : to.value; };
    if (clock.adjust == Adjust::end || clock.adjust == Adjust::middle) {
        return switching_at(clock.adjust == Adjust::end ? clock.end : clock.middle());
    }
    if (clock.adjust != Adjust::stretch || u < clock.begin || u >= clock.end) {
        return switching_at(clock.begin);
    }
    switch (blend_of(curve)) {
    case Blend::linear:
    case Blend::bspline:
        return linear(u, from, to);
    case Blend::plateau:
        return hermite(u, from, to);
    default:
        return switching_at(clock.middle());
    }
}

/// Which of `count` inputs a selector picks.
std::size_t pick_input(double selector, std::uint32_t mode, std::size_t count) {
    const auto last = static_cast<double>(count - 1);
    double index = std::isfinite(selector) ? std::floor(selector) : 0;
    if (static_cast<Outside>(mode) == Outside::repeat) {
        index = apply_outside(mode, index, last + 1);
    } else if (static_cast<Outside>(mode) == Outside::turn && count > 1) {
        index = apply_outside(mode, index, last);
    }
    return static_cast<std::size_t>(std::clamp(index, 0.0, last));
}

double fold(Operator operation, double a, double b) {
    switch (operation) {
    case Operator::add:
        return a + b;
    case Operator::subtract:
        return a - b;
    case Operator::multiply:
        return a * b;
    default:
        return a / b;
    }
}

} // namespace

double apply_outside(std::uint32_t mode, double x, double length) {
    const auto repeated = [x](double period) {
        const double rest = std::fmod(x, period);
        return rest < 0 ? rest + period : rest;
    };
    switch (static_cast<Outside>(mode)) {
    case Outside::repeat:
        return repeated(length);
    case Outside::turn: {
        const double rest = repeated(2 * length);
        return rest >= length ? 2 * length - rest : rest;
    }
    case Outside::clamp:
        return x <= 0 ? 0 : std::min(x, length);
    default:
        return x;
    }
}

double hermite(double time, const Knot& from, const Knot& to) {
    const double a = time - from.time;
    const double b = a * (1 / (to.time - from.time));
    const double c = b - 1;
    const double d = (3 - 2 * b) * (b * b);
    return ((1 - d) * from.value + d * to.value) + (c * c * a) * from.slope + (c * a * b) * to.slope;
}

Curves::Curves(const Stb& stb) {
    for (const Block& block : stb.blocks) {
        if (const auto* table = std::get_if<CurveTable>(&block)) {
            for (const Curve& curve : table->entries) {
                add(curve);
            }
        }
    }
}

void Curves::add(const Curve& curve) {
    Node node{&curve};
    const auto take = [&](std::size_t input) {
        if (curve.type == CurveType::composite && input < nodes_.size()) {
            node.inputs.push_back(input);
            node.cost += nodes_[input].cost;
            node.depth = std::max(node.depth, nodes_[input].depth + 1);
        }
    };
    for (const Name& name : curve.named_inputs.value_or(std::vector<Name>{})) {
        take(find(name.bytes).value_or(nodes_.size()));
    }
    const auto named = static_cast<std::ptrdiff_t>(node.inputs.size());
    for (const std::uint32_t input : curve.inputs.value_or(std::vector<std::uint32_t>{})) {
        take(input);
    }
    const auto position_of = [&](Attribute attribute) {
        return std::find_if(curve.layout->begin(), curve.layout->end(), [&](const Paragraph& paragraph) {
            return static_cast<Attribute>(paragraph.type) == attribute;
        });
    };
    if (curve.layout && position_of(Attribute::inputs) < position_of(Attribute::named_inputs)) {
        std::rotate(node.inputs.begin(), node.inputs.begin() + named, node.inputs.end());
    }

    if (node.cost > limits::cutscene_steps || node.depth > limits::nesting) {
        node.cost = limits::cutscene_steps + 1;
    }
    by_name_.emplace(curve.name.bytes, nodes_.size());
    nodes_.push_back(std::move(node));
}

std::optional<std::size_t> Curves::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? std::optional(found->second) : std::nullopt;
}

double Curves::evaluate(std::size_t index, double seconds) const {
    const Curve& curve = *nodes_[index].curve;
    if (!has_values(curve) || (uses_range(curve) && !curve.range)) {
        return no_value;
    }
    if (!uses_range(curve)) {
        return curve.type == CurveType::composite ? combine(nodes_[index], seconds) : curve.data->values.front();
    }
    const Clock clock(curve);
    if (curve.type == CurveType::transition) {
        return transition(curve, clock, seconds);
    }
    const Points points(curve);
    const double u = clock.parameter(seconds, points.time(0), points.time(points.last()));
    const bool in_seconds = curve.type == CurveType::list && clock.adjust != Adjust::stretch;
    return interpolate(curve, points, in_seconds ? u / curve.data->interval : u);
}

double Curves::combine(const Node& node, double seconds) const {
    const std::vector<std::size_t>& inputs = node.inputs;
    const std::uint32_t operand = node.curve->data->operand;
    const double constant = bit_cast<float>(operand);
    const auto operation = static_cast<Operator>(node.curve->data->operation);
    const auto fold_from = [&](double total, std::size_t first) {
        for (std::size_t i = first; i < inputs.size(); ++i) {
            total = fold(operation, total, evaluate(inputs[i], seconds));
        }
        return total;
    };

    switch (operation) {
    case Operator::pick:
        return operand < inputs.size() ? evaluate(inputs[operand], seconds) : 0;
    case Operator::index:
        if (inputs.size() < 2) {
            return 0;
        }
        return evaluate(inputs[1 + pick_input(evaluate(inputs[0], seconds), operand, inputs.size() - 1)], seconds);
    case Operator::chain:
        seconds -= constant;
        for (const std::size_t input : inputs) {
            seconds = evaluate(input, seconds);
        }
        return seconds;
    case Operator::add:
    case Operator::multiply:
        return fold_from(constant, 0);
    case Operator::subtract:
    case Operator::divide:
        return inputs.empty() ? 0 : fold(operation, fold_from(evaluate(inputs[0], seconds), 1), constant);
    }
    return no_value;
}

double evaluate(const Stb& stb, std::size_t curve, double seconds) {
    const Curves curves(stb);
    if (curve >= curves.size()) {
        fail("there is no curve {}; the scene has {}", curve, curves.size());
    }
    check_limit(curves.cost(curve), limits::cutscene_steps, "steps for one value");
    return curves.evaluate(curve, seconds);
}

} // namespace troupe::jstudio
