#include "dubbing/takes/names.hpp"

#include "core/fail.hpp"
#include "core/text/lists.hpp"
#include "core/text/text.hpp"

#include <algorithm>
#include <array>

namespace troupe::dubbing {
namespace {

/// A range of a title.
struct TitleWord {
    std::size_t start = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - start; }
    [[nodiscard]] std::string_view in(std::string_view title) const { return title.substr(start, size()); }
};

/// The games' names are ASCII, so any other letter ends a word. Japanese has no spaces to do that.
std::vector<TitleWord> words_of_title(std::string_view title) {
    constexpr std::size_t most_words = 40;
    std::vector<TitleWord> words;
    for (std::size_t at = 0; at < title.size() && words.size() <= most_words; ++at) {
        const char c = title[at];
        if (is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) {
            if (words.empty() || words.back().end != at) {
                words.push_back({at});
            }
            words.back().end = at + 1;
        }
    }
    words.resize(std::min(words.size(), most_words));
    return words;
}

/// As in `2024-05-31` and `31.5.2024`. Where lines have numbers for names, a year could be taken for one.
bool is_year_of_date(std::string_view title, std::span<const TitleWord> words, std::size_t at) {
    const auto is_day_or_month = [&](std::size_t i) {
        return i < words.size() && words[i].size() <= 2 && parse_integer(words[i].in(title)).value_or(0) > 0;
    };
    const auto are_both = [&](std::size_t first) { return is_day_or_month(first) && is_day_or_month(first + 1); };
    return words[at].size() == 4 && words[at].in(title).starts_with("20") &&
           (are_both(at + 1) || (at >= 2 && are_both(at - 2)));
}

/// Every run of whole words, the longest first. A run may end with the bracket of `NAME [ID]`.
std::vector<TitleWord> runs_of_title(std::string_view title) {
    constexpr std::size_t longest_name = 140;
    constexpr std::size_t most_words = 10;
    const std::vector<TitleWord> words = words_of_title(title);
    std::vector<TitleWord> runs;
    for (std::size_t first = 0; first < words.size(); ++first) {
        const std::size_t shortest = is_year_of_date(title, words, first) ? first + 1 : first;
        for (std::size_t last = shortest; last < std::min(first + most_words, words.size()); ++last) {
            runs.push_back({words[first].start, words[last].end});
            if (title.substr(words[last].end).starts_with(']')) {
                runs.push_back({words[first].start, words[last].end + 1});
            }
        }
    }
    std::erase_if(runs, [](const TitleWord& run) { return run.size() > longest_name; });
    std::stable_sort(runs.begin(), runs.end(),
                     [](const TitleWord& a, const TitleWord& b) { return a.size() > b.size(); });
    return runs;
}

} // namespace

std::optional<LineId> line_named_in(std::string_view title, const Script& script, const FindLine& find) {
    if (const std::optional<LineId> exact = find(title)) {
        return exact;
    }
    const auto is_effect = [&](LineId id) {
        const Line* line = script.find(id);
        return line != nullptr && line->kind == LineKind::effect;
    };
    std::vector<TitleWord> matches;
    std::optional<LineId> longest;
    for (const TitleWord& run : runs_of_title(title)) {
        const auto holds_it = [&](const TitleWord& match) { return match.start <= run.start && run.end <= match.end; };
        const std::optional<LineId> id =
            std::any_of(matches.begin(), matches.end(), holds_it) ? std::nullopt : find(run.in(title));
        if (!id) {
            continue;
        }
        matches.push_back(run);
        // A sound effect may be called by an everyday word, such as "door", which an actor may well write too.
        const bool is_stray_word = longest && is_effect(*id) && !is_effect(*longest) && run.size() < matches[0].size();
        if (longest && *id != *longest && !is_stray_word) {
            fail("it could be {} or {}; leave only one of them in the name, or split the recording with labels",
                 in_quotes(matches.front().in(title)), in_quotes(run.in(title)));
        }
        longest = longest.value_or(*id);
    }
    return longest;
}

std::optional<int> take_number(std::string_view title, std::string_view line_name) {
    constexpr auto marks = std::to_array<std::string_view>({"take", "retake", "tk", "t", "v", "version"});
    constexpr std::size_t most_digits = 3;
    std::string rest = lower_case(title);
    if (const std::size_t at = rest.find(lower_case(line_name)); at != std::string::npos) {
        rest.replace(at, line_name.size(), " line ");
    }
    const std::vector<TitleWord> words = words_of_title(rest);
    std::optional<int> number;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i].in(rest);
        const std::size_t digits = word.size() - (word.find_last_not_of("0123456789") + 1);
        if (digits == 0 || digits > most_digits) {
            continue;
        }
        const int value = std::stoi(std::string(word.substr(word.size() - digits)));
        const std::string_view mark = digits < word.size() ? word.substr(0, word.size() - digits)
                                      : i > 0              ? words[i - 1].in(rest)
                                                           : "";
        if (lists(marks, mark)) {
            return value;
        }
        // After another number, it is more likely the end of a date.
        const bool is_last = i + 1 == words.size() && digits == word.size() && (mark.empty() || !is_digit(mark[0]));
        number = is_last ? std::optional(value) : number;
    }
    return number;
}

} // namespace troupe::dubbing
