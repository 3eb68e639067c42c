#pragma once

#include "dubbing/script/script.hpp"

namespace troupe::dubbing {

/// The line that has exactly this name or ID. A name that several lines share is an Error.
using FindLine = std::function<std::optional<LineId>(std::string_view name)>;

/// The line that a take's title names among other words, as in `SpongeBob - SBDB033 final`. A name counts only as a
/// whole word, and not where it is part of a longer name. A title that names two lines is an Error.
[[nodiscard]] std::optional<LineId> line_named_in(std::string_view title, const Script& script, const FindLine& find);

/// The number that a title gives its take, as in `take 2`, `t2`, `v2`, `(2)` or a closing `_2`.
/// Digits in the name of its line don't count.
[[nodiscard]] std::optional<int> take_number(std::string_view title, std::string_view line_name);

} // namespace troupe::dubbing
