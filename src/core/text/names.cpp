#include "core/text/names.hpp"

#include <algorithm>
#include <numeric>

namespace troupe {
namespace {

/// Levenshtein's distance, with two swapped neighbours counted as one slip.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

std::string quoted_list(std::span<const std::string> names, std::string_view last_separator) {
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            list += i + 1 == names.size() ? last_separator : ", ";
        }
        list += in_quotes(names[i]);
    }
    return list;
}

} // namespace

std::vector<std::string> nearest_names(std::string_view wrong, std::span<const std::string> candidates) {
    constexpr std::size_t most = 3;
    constexpr std::size_t compared_length = 64;
    const std::string typed = lower_case(wrong.substr(0, compared_length));
    const std::size_t tolerance = 1 + typed.size() / 3;

    std::vector<std::pair<std::size_t, std::string>> close;
    for (const std::string& candidate : candidates) {
        const std::string name = lower_case(std::string_view(candidate).substr(0, compared_length));
        std::size_t distance = edit_distance(typed, name);
        if (typed.size() >= 3 && name.find(typed) != std::string::npos) {
            distance = std::min(distance, tolerance);
        }
        if (distance <= tolerance) {
            close.emplace_back(distance, candidate);
        }
    }
    std::sort(close.begin(), close.end());
    close.erase(std::unique(close.begin(), close.end()), close.end());

    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(most, close.size()) && close[i].first <= close[0].first + 1; ++i) {
        names.push_back(close[i].second);
    }
    return names;
}

std::string did_you_mean(std::string_view wrong, std::span<const std::string> candidates) {
    const std::vector<std::string> names = nearest_names(wrong, candidates);
    return names.empty() ? "" : fmt::format("; did you mean {}?", quoted_list(names, " or "));
}

std::string no_such(std::string_view what, std::string_view wrong, std::span<const std::string> candidates) {
    constexpr std::size_t most_listed = 12;
    std::string help = did_you_mean(wrong, candidates);
    if (help.empty() && candidates.size() > most_listed) {
        help = fmt::format("; there are {} and {} more", quoted_list(candidates.first(most_listed), ", "),
                           candidates.size() - most_listed);
    } else if (help.empty() && !candidates.empty()) {
        help =
            fmt::format("; there {} {}", candidates.size() == 1 ? "is only" : "are", quoted_list(candidates, " and "));
    }
    return fmt::format("no {} {}{}", what, in_quotes(wrong), help);
}

} // namespace troupe
