#pragma once

#include "core/text/csv.hpp"

namespace troupe {

/// A spreadsheet whose columns have names. A row may be shorter than the header.
struct Table {
    std::vector<std::string> header;
    std::vector<CsvRow> rows;
    char separator = ','; ///< As it was read.

    /// Where the column stands. Its name may be in any letter case.
    [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;

    /// Empty if the table or the row lacks it.
    [[nodiscard]] std::string_view cell(const CsvRow& row, std::string_view name) const;
};

/// Reads CSV as spreadsheets save it: with commas, semicolons or tabs, and with a title, blank rows and repeated
/// headers. The header is the first row that `is_header` accepts; it is given a Table without rows.
/// Gives nothing if there is no such row. Cells keep their own spaces.
[[nodiscard]] std::optional<Table> parse_table(std::string_view text,
                                               const std::function<bool(const Table&)>& is_header);

/// UTF-8 that Excel opens rightly.
[[nodiscard]] Bytes write_table(const Table& table);

} // namespace troupe
