#include "job/options.hpp"

#include <algorithm>

namespace troupe {

std::optional<std::string> Options::text(std::string_view name) const {
    const std::vector<std::string> values = all(name);
    if (values.size() > 1) {
        fail_usage("--{} is given {} times, but takes one value here", name, values.size());
    }
    return values.empty() ? std::nullopt : std::optional(values.front());
}

std::vector<std::string> Options::all(std::string_view name) const {
    std::vector<std::string> values;
    for (auto [at, end] = values_->equal_range(name); at != end; ++at) {
        values.push_back(at->second);
    }
    return values;
}

std::optional<double> Options::number(std::string_view name, double least, double most) const {
    const std::optional<std::string> given = text(name);
    if (!given) {
        return std::nullopt;
    }
    const std::optional<double> value = parse_number(*given);
    if (!value || *value < least || *value > most) {
        fail_usage("--{} takes a number from {} to {}, not {}{}", name, least, most, in_quotes(*given),
                   given->find(',') == std::string::npos ? "" : "; write decimals with a point");
    }
    return value;
}

std::optional<std::int64_t> Options::integer(std::string_view name, std::int64_t least, std::int64_t most) const {
    const std::optional<std::string> given = text(name);
    if (!given) {
        return std::nullopt;
    }
    const std::optional<std::int64_t> value = parse_integer(*given);
    if (!value || *value < least || *value > most) {
        fail_usage("--{} takes a whole number from {} to {}, not {}", name, least, most, in_quotes(*given));
    }
    return value;
}

} // namespace troupe
