#include "job/options.hpp"

namespace troupe {

double number_option(std::string_view name, std::string_view text, Range range) {
    const std::optional<double> value = parse_number(text);
    if (!value || *value < range.least || *value > range.most) {
        fail_usage("--{} takes a number from {} to {}, not {}{}", name, range.least, range.most, in_quotes(text),
                   text.find(',') == std::string_view::npos ? "" : "; write decimals with a point");
    }
    return *value;
}

std::int64_t integer_option(std::string_view name, std::string_view text, Range range) {
    const auto least = static_cast<std::int64_t>(range.least);
    const auto most = static_cast<std::int64_t>(range.most);
    const std::optional<std::int64_t> value = parse_integer(text);
    if (!value || *value < least || *value > most) {
        fail_usage("--{} takes a whole number from {} to {}, not {}", name, least, most, in_quotes(text));
    }
    return *value;
}

void Options::check(const AnyOption& option) const {
    if (option.arity == Arity::one || option.arity == Arity::optional) {
        static_cast<void>(only(option.name));
    }
    for (auto [at, end] = values_->equal_range(option.name); at != end; ++at) {
        option.check(at->second);
    }
}

std::optional<std::string_view> Options::only(std::string_view name) const {
    const auto [first, end] = values_->equal_range(name);
    if (const auto count = std::distance(first, end); count > 1) {
        fail_usage("--{} is given {} times, but takes one value here", name, count);
    }
    return first == end ? std::nullopt : std::optional<std::string_view>(first->second);
}

} // namespace troupe
