#pragma once

#include "troupe/core/file.hpp"

namespace troupe {

/// One line of CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers don't.
[[nodiscard]] std::string csv_row(std::span<const std::string> cells);

struct NumberRow {
    int line = 0;
    std::vector<double> values; ///< One for each column asked for.
};

/// Reads the named columns of numbers from CSV as spreadsheets save it: with commas, semicolons or tabs,
/// decimal commas, quotes, blank rows, a title above the header, and other columns in any order.
/// A file without a header must have exactly these columns. What is ambiguous is an Error with its line.
[[nodiscard]] std::vector<NumberRow> read_csv_numbers(const File& file, std::span<const std::string_view> columns);

} // namespace troupe
