#include "core/text/table.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>

namespace troupe {
namespace {

/// Takes the rows below a table's header. A spreadsheet may save thousands of blank columns, which are dropped.
struct TableFiller {
    Table& table;
    int header_line = 0;
    std::size_t saved_width = table.header.size();
    std::size_t used_width = table.header.size();
    std::size_t cell_count = 0;

    void operator()(CsvRow row) {
        saved_width = row.line == header_line ? row.cells.size() : saved_width;
        const std::vector<std::string> filled = trimmed_cells(row.cells);
        if (row.line <= header_line || filled.empty() || filled == table.header) {
            return;
        }
        // A row that is longer than the header stays so, since that shows a missing quote.
        if (row.cells.size() <= saved_width) {
            used_width = std::max(used_width, filled.size());
            row.cells.resize(std::min(row.cells.size(), used_width));
        }
        row.cells.shrink_to_fit();
        check_limit(cell_count += row.cells.size(), limits::table_cells, "cells");
        check_limit(table.rows.size() + 1, limits::table_rows, "rows");
        table.rows.push_back(std::move(row));
    }
};

} // namespace

std::optional<std::size_t> Table::column(std::string_view name) const {
    const auto found = std::find_if(header.begin(), header.end(),
                                    [&](const std::string& title) { return equal_ignoring_case(title, name); });
    return found == header.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - header.begin()));
}

std::string_view Table::cell(const CsvRow& row, std::string_view name) const {
    const std::size_t at = column(name).value_or(row.cells.size());
    return at < row.cells.size() ? row.cells[at] : std::string_view();
}

std::optional<Table> parse_table(std::string_view text, const std::function<bool(const Table&)>& is_header) {
    std::optional<Table> table;
    int header_line = 0;
    char separator = ',';
    for (const char candidate : csv_separators) {
        for (CsvRow& row : opening_rows(text, candidate)) {
            if (Table headed{.header = std::move(row.cells)}; (!table || row.line < header_line) && is_header(headed)) {
                table = std::move(headed);
                header_line = row.line;
                separator = candidate;
            }
        }
    }
    if (!table) {
        return table;
    }
    // Excel puts no quotes around "Name: ". Only a file that was typed has spaces that mean nothing, as its header
    // shows.
    std::string_view header = text;
    for (int line = 1; line < header_line; ++line) {
        header.remove_prefix(header.find('\n') + 1);
    }
    header = header.substr(0, header.find('\n'));
    const bool is_spaced = header.find(std::string{separator, ' '}) != std::string_view::npos ||
                           header.find(std::string{' ', separator}) != std::string_view::npos;
    TableFiller filler{*table, header_line};
    parse_csv(text, separator, std::ref(filler), !is_spaced);
    table->header.resize(filler.used_width);
    check_limit(table->header.size(), limits::table_columns, "columns");
    table->separator = separator;
    return table;
}

Bytes write_table(const Table& table) {
    std::string text = csv_row(table.header);
    for (const CsvRow& row : table.rows) {
        text += csv_row(row.cells);
    }
    // Without a byte-order mark, Excel takes UTF-8 for the local code page.
    const bool is_ascii = std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
    return to_bytes(is_ascii ? text : "\xEF\xBB\xBF" + text);
}

} // namespace troupe
