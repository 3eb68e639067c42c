#include "jstudio/stb/curve_check.hpp"

#include "core/text/text.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/pointers.hpp"

#include <cmath>

namespace troupe::jstudio {
namespace {

template <class Mode> bool is_past(std::optional<std::uint32_t> mode, Mode last) {
    return mode.value_or(0) > static_cast<std::uint32_t>(last);
}

void check_values(const Curve& curve, const std::string& pointer, Findings& findings) {
    const CurveData& data = *curve.data;
    if (!std::all_of(data.values.begin(), data.values.end(), [](float value) { return std::isfinite(value); })) {
        findings.push_back(rules::not_finite.at(pointer, "the curve holds a number that is infinite or NaN"));
    }
    if (curve.type == CurveType::composite && (data.operation == 0 || is_past(data.operation, Operator::divide))) {
        findings.push_back(rules::curve_data.at(pointer, "the engine has no composite operator {}", data.operation));
    }
    if (curve.type == CurveType::list && !(data.interval > 0) &&
        curve.adjust != static_cast<std::uint32_t>(Adjust::stretch)) {
        findings.push_back(rules::empty_range.at(pointer, "the list's interval isn't above 0, so it never moves"));
    }
    for (std::size_t at = data.stride; data.stride > 1 && at < data.values.size(); at += data.stride) {
        if (data.values[at] < data.values[at - data.stride]) {
            findings.push_back(rules::key_order.at(fmt::format("{}/keys/{}", pointer, at / data.stride),
                                                   "this key is earlier than the one before, so the game skips keys"));
            break;
        }
    }
}

void check_timing(const Curve& curve, const std::string& pointer, Findings& findings) {
    if (!curve.range || std::isnan((*curve.range)[0]) || std::isnan((*curve.range)[1])) {
        findings.push_back(rules::missing_range.at(pointer, "the curve has no range, so its time becomes NaN"));
        return;
    }
    const auto [before, after] = curve.outside.value_or(std::array<std::uint16_t, 2>{});
    const auto wraps = [](std::uint32_t mode) {
        return static_cast<Outside>(mode) == Outside::repeat || static_cast<Outside>(mode) == Outside::turn;
    };
    const bool stretches = curve.adjust == static_cast<std::uint32_t>(Adjust::stretch);
    if ((*curve.range)[1] <= (*curve.range)[0] && (wraps(before) || wraps(after) || stretches)) {
        findings.push_back(rules::empty_range.at(pointer, "the curve repeats or stretches a range that has no length"));
    }
    if (is_past(curve.progress, Direction::reverse_middle) || is_past(curve.adjust, Adjust::stretch) ||
        is_past(curve.interpolation, Blend::bspline) || is_past(std::max(before, after), Outside::clamp)) {
        findings.push_back(rules::unknown_mode.at(pointer, "the curve has a mode that the engine treats as 0"));
    }
}

} // namespace

Findings check_curves(const Stb& stb, const Curves& curves, std::vector<bool> used) {
    // Inputs come before their composite.
    for (std::size_t i = curves.size(); i-- > 0;) {
        for (const std::size_t input : curves.inputs(i)) {
            used[input] = used[input] || used[i];
        }
    }
    Findings findings;
    const std::vector<std::string> pointers = curve_pointers(stb);
    for (std::size_t i = 0; i < curves.size(); ++i) {
        const Curve& curve = curves[i];
        const std::size_t first = findings.size();
        if (has_values(curve)) {
            check_values(curve, pointers[i], findings);
        } else {
            findings.push_back(rules::curve_data.at(pointers[i], "the curve has no values that the engine can read"));
        }
        if (uses_range(curve)) {
            check_timing(curve, pointers[i], findings);
        }
        const std::size_t listed =
            (curve.inputs ? curve.inputs->size() : 0) + (curve.named_inputs ? curve.named_inputs->size() : 0);
        if (listed > curves.inputs(i).size()) {
            findings.push_back(rules::dropped_input.at(pointers[i],
                                                       "the engine drops {} that no earlier curve supplies",
                                                       counted(listed - curves.inputs(i).size(), "input")));
        }
        for (std::size_t k = first; k < findings.size() && !used[i]; ++k) {
            findings[k].severity = Severity::warning;
        }
    }
    return findings;
}

} // namespace troupe::jstudio
