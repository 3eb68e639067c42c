#include "jstudio/stb/scene/import/fit.hpp"

#include "jstudio/stb/curve.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::jstudio {
namespace {

struct Span {
    Knot from;
    Knot to;
};

class Fitter {
public:
    Fitter(std::span<const double> values, std::size_t first_age, double tolerance)
        : values_(values), first_age_(first_age), tolerance_(tolerance) {}

    /// The last value that one span from `first` can reach: it doubles its stride, and then halves it.
    [[nodiscard]] std::size_t reach(std::size_t first) const {
        std::size_t good = first + 1;
        std::size_t bad = values_.size();
        for (std::size_t stride = 1; good + 1 < bad; stride *= bad == values_.size() ? 2 : 1) {
            const std::size_t next = bad == values_.size() ? std::min(good + stride, bad - 1) : (good + bad) / 2;
            (holds(first, next) ? good : bad) = next;
        }
        return good;
    }

    /// The slopes are those of least squares. The numbers are rounded as the file will store them.
    [[nodiscard]] Span span(std::size_t first, std::size_t last) const {
        Span flat{knot(first), knot(last)};
        const Span leaving{{flat.from.time, 0, 1}, {flat.to.time, 0, 0}};
        const Span arriving{{flat.from.time, 0, 0}, {flat.to.time, 0, 1}};
        // A faint pull to the straight line settles spans that are too short to say.
        const double chord = (flat.to.value - flat.from.value) / (flat.to.time - flat.from.time);
        constexpr double pull = 1e-9;
        double aa = pull;
        double ab = 0;
        double bb = pull;
        double ar = pull * chord;
        double br = pull * chord;
        for (std::size_t i = first + 1; i < last; ++i) {
            const double a = at(leaving, i);
            const double b = at(arriving, i);
            const double rest = values_[i] - at(flat, i);
            aa += a * a;
            ab += a * b;
            bb += b * b;
            ar += a * rest;
            br += b * rest;
        }
        // A span of one tick may be a cut, and stays flat so that rounding in time can't show.
        if (last > first + 1) {
            flat.from.slope = stored((ar * bb - br * ab) / (aa * bb - ab * ab));
            flat.to.slope = stored((br * aa - ar * ab) / (aa * bb - ab * ab));
        }
        return flat;
    }

private:
    static double stored(double value) {
        constexpr double largest = std::numeric_limits<float>::max();
        return static_cast<float>(std::clamp(value, -largest, largest));
    }

    [[nodiscard]] double time(std::size_t i) const { return static_cast<double>(first_age_ + i) * seconds_per_tick; }
    [[nodiscard]] Knot knot(std::size_t i) const { return {stored(time(i)), stored(values_[i])}; }
    [[nodiscard]] double at(const Span& span, std::size_t i) const { return hermite(time(i), span.from, span.to); }

    [[nodiscard]] bool holds(std::size_t first, std::size_t last) const {
        const Span fitted = span(first, last);
        for (std::size_t i = first + 1; i < last; ++i) {
            if (!(std::abs(stored(at(fitted, i)) - values_[i]) <= tolerance_)) {
                return false;
            }
        }
        return true;
    }

    std::span<const double> values_;
    std::size_t first_age_;
    double tolerance_;
};

} // namespace

Curve fit_curve(std::span<const double> values, std::size_t first_age, double tolerance) {
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    if (*most - *least <= tolerance) {
        return constant_curve(static_cast<float>((*least + *most) / 2));
    }
    const Fitter fitter(values, first_age, tolerance);
    CurveData data{.stride = 4};
    const auto add_key = [&](const Knot& knot) {
        for (const double number : {knot.time, knot.value, knot.slope, knot.slope}) {
            data.values.push_back(static_cast<float>(number));
        }
    };
    for (std::size_t first = 0; first + 1 < values.size();) {
        const std::size_t last = fitter.reach(first);
        const Span span = fitter.span(first, last);
        if (first == 0) {
            add_key(span.from);
        }
        data.values.back() = static_cast<float>(span.from.slope);
        add_key(span.to);
        first = last;
    }
    return {.type = CurveType::hermite,
            .range = std::array{0.0F, data.values[data.values.size() - data.stride]},
            .data = data};
}

} // namespace troupe::jstudio
