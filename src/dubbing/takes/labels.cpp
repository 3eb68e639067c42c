#include "dubbing/takes/labels.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>

namespace troupe::dubbing {
namespace {

/// Audacity writes a decimal comma where the system does.
std::optional<double> next_time(std::string_view& row) {
    constexpr std::size_t longest = 32;
    const std::size_t end = std::min(row.find_first_of(" \t"), row.size());
    std::string number(end > longest ? "" : row.substr(0, end));
    row = trimmed(row.substr(end));
    std::erase(number, '"'); // As a spreadsheet may save it.
    std::replace(number.begin(), number.end(), ',', '.');
    return parse_number(number);
}

std::optional<Label> label_in(std::string_view row) {
    const std::optional<double> start = next_time(row);
    const std::optional<double> end = next_time(row);
    return start && end ? std::optional(Label{*start, *end, std::string(row)}) : std::nullopt;
}

void close_points(std::vector<Label>& labels) {
    std::stable_sort(labels.begin(), labels.end(), [](const Label& a, const Label& b) { return a.start < b.start; });
    double next = Label().end;
    for (std::size_t i = labels.size(); i-- > 0;) {
        next = i + 1 < labels.size() && labels[i + 1].start > labels[i].start ? labels[i + 1].start : next;
        labels[i].end = labels[i].end > labels[i].start ? labels[i].end : next;
    }
}

} // namespace

std::optional<std::vector<Label>> parse_labels(std::string_view text) {
    std::vector<Label> labels;
    for (int line = 1; !text.empty(); ++line) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        const std::string_view row = trimmed(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
        if (row.empty() || row.starts_with('\\')) { // The second kind has the frequencies of the label above.
            continue;
        }
        const std::optional<Label> label = label_in(row);
        if (!label && labels.empty()) {
            return std::nullopt;
        }
        if (!label) {
            fail("line {}: {} is no label, which has a start and an end in seconds, and then a name", line,
                 in_quotes(row));
        }
        if (label->start < 0 || label->end < label->start || label->end > limits::audio_seconds) {
            fail("line {}: a label can't last from {} s to {} s", line, label->start, label->end);
        }
        labels.push_back(*label);
        check_limit(labels.size(), limits::audio_labels, "labels");
    }
    close_points(labels);
    return labels.empty() ? std::nullopt : std::optional(std::move(labels));
}

} // namespace troupe::dubbing
