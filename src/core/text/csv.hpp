#pragma once

#include "troupe/core/file.hpp"

#include <functional>

namespace troupe {

/// One row of CSV. Line breaks, quotes and commas are kept, and other control characters become escapes.
/// Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers don't.
[[nodiscard]] std::string csv_row(std::span<const std::string> cells);

struct CsvRow {
    int line = 0; ///< Where the row starts, from 1.
    std::vector<std::string> cells;
};

/// Gives `take` each row that isn't blank, with its cells as they were before `csv_row`.
/// A quote that is never closed is an Error with its line. Spaces outside of quotes go, unless it `keeps_spaces`.
void parse_csv(std::string_view text, char separator, const std::function<void(CsvRow)>& take,
               bool keeps_spaces = false);

/// What spreadsheets put between cells.
inline constexpr std::string_view csv_separators = "\t;|,";

/// Cells without the spaces around them, and without the empty ones at the row's end.
[[nodiscard]] std::vector<std::string> trimmed_cells(std::vector<std::string> cells);

/// The trimmed rows among the first lines, in which to look for a header. A quote that never closes is no Error
/// here, since the separator may be the wrong one.
[[nodiscard]] std::vector<CsvRow> opening_rows(std::string_view text, char separator);

struct NumberRow {
    int line = 0;
    std::vector<double> values; ///< One for each column asked for.
};

/// Reads the named columns of numbers from CSV as spreadsheets save it: with commas, semicolons or tabs,
/// decimal commas, quotes, blank rows, a title above the header, and other columns in any order.
/// A file without a header must have exactly these columns. What is ambiguous is an Error with its line.
[[nodiscard]] std::vector<NumberRow> read_csv_numbers(const File& file, std::span<const std::string_view> columns);

} // namespace troupe
