#include "playback/take_summary.hpp"

#include "core/text/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

struct CueValueText {
    std::string operator()(std::monostate /*none*/) const { return ""; }

    template <class T> std::string operator()(const T& value) const { return fmt::format(" {}", value); }

    template <class T> std::string operator()(const std::vector<T>& values) const {
        return fmt::format(" {}", fmt::join(values, ", "));
    }
};

std::string brief_number(float value) {
    return std::abs(value) >= 1e3F && std::abs(value) < 1e9F ? fmt::format("{:.0f}", value)
                                                             : fmt::format("{:.3g}", value + 0.0F);
}

} // namespace

ValueRange range_of(std::span<const float> values) {
    ValueRange range;
    for (const float value : values) {
        if (std::isfinite(value)) {
            range = {std::min(range.least, value), std::max(range.most, value)};
        }
    }
    return range;
}

std::span<const float> column_of(std::span<const float> values, std::size_t column, std::size_t columns) {
    const auto start_of = [&](std::uint64_t part) { return static_cast<std::size_t>(part * values.size() / columns); };
    const std::size_t start = start_of(column);
    return values.empty() ? values : values.subspan(start, std::max<std::size_t>(start_of(column + 1) - start, 1));
}

double seconds_at(const Take& take, std::int64_t tick) {
    return static_cast<double>(tick - take.first_tick) / take.rate;
}

double time_step(const Take& take, std::size_t marks) {
    const double least = static_cast<double>(std::max<std::size_t>(take.ticks, 1)) / take.rate /
                         static_cast<double>(std::max<std::size_t>(marks, 1));
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double multiple : {1, 2, 5}) {
        if (multiple * power >= least) {
            return multiple * power;
        }
    }
    return 10 * power;
}

std::string describe_range(const Channel& channel) {
    const ValueRange range = range_of(channel.values);
    const std::string text = brief_number(range.least) + " to " + brief_number(range.most);
    return channel.unit.empty() ? text : text + ' ' + channel.unit;
}

std::vector<std::vector<std::string>> describe_unchanging(const Take& take) {
    struct Group {
        std::string name;
        std::string values;
    };
    // Neighbours that differ only in a last letter after a dot are parts of one vector.
    std::vector<Group> groups;
    std::string_view last_vector;
    for (const Channel& channel : take.channels) {
        const ValueRange range = range_of(channel.values);
        if (range.varies()) {
            continue;
        }
        const std::string_view name = channel.name;
        const std::string_view vector = name.rfind('.') + 2 == name.size() ? name.substr(0, name.size() - 1) : "";
        const std::string value = range.empty() ? "never set" : brief_number(range.least);
        if (!vector.empty() && vector == last_vector) {
            groups.back().name += name.back();
            groups.back().values += ", " + value;
        } else {
            groups.push_back({channel.name, value});
        }
        last_vector = vector;
    }

    std::vector<std::vector<std::string>> rows;
    for (const Group& group : groups) {
        const std::size_t slash = group.name.rfind('/');
        const std::string object = group.name.substr(0, slash);
        const std::string text = group.name.substr(slash + 1) + ' ' + group.values;
        if (!rows.empty() && rows.back()[0] == object) {
            rows.back()[1] += "; " + text;
        } else {
            rows.push_back({object, text});
        }
    }
    return rows;
}

std::string describe_cue(const Cue& cue) {
    return cue.kind + std::visit(CueValueText{}, cue.value) + (cue.text.empty() ? "" : ": " + cue.text);
}

std::string describe_length(const Take& take) {
    return fmt::format("{} at {} a second ({:.2f} s)", counted(take.ticks, "tick"), take.rate,
                       static_cast<double>(take.ticks) / take.rate);
}

} // namespace troupe
