#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::dubbing {

/// A named part of a long recording, in seconds.
struct Label {
    double start = 0;
    double end = std::numeric_limits<double>::infinity();
    std::string text;

    bool operator==(const Label&) const = default;
};

/// Reads the labels that Audacity exports, and sorts them by their starts. A label at one point reaches to the next
/// label, or to the recording's end. Gives nothing for text that doesn't open as labels do, such as a transcript.
[[nodiscard]] std::optional<std::vector<Label>> parse_labels(std::string_view text);

} // namespace troupe::dubbing
