#include "core/text/csv.hpp"

#include "core/text/names.hpp"
#include "core/text/unicode.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>

namespace troupe {
namespace {

using Cells = std::vector<std::string>;

/// How a file is laid out: what parts its cells, which cell holds each wanted column, and where the rows start.
struct CsvLayout {
    char separator = ',';
    std::vector<std::size_t> positions;
    std::size_t width = 0;
    std::size_t first_row = 0;
};

constexpr std::string_view csv_separators = "\t;|,";

std::string csv_cell(const std::string& text) {
    std::string cell;
    for (const std::string_view line : split(text, '\n')) {
        cell += (cell.empty() ? "" : " ") + printable(line);
    }
    const std::string_view opening = trimmed(cell).substr(0, 1);
    if (opening.find_first_of("=+-@") == 0 && !parse_number(cell)) {
        cell.insert(0, 1, '\'');
    }
    if (cell.find_first_of(",;\"") == std::string::npos) {
        return cell;
    }
    std::string wrapped = "\"";
    for (const char c : cell) {
        wrapped.append(c == '"' ? 2 : 1, c);
    }
    return wrapped + '"';
}

/// A line's cells without their quotes and spaces, and without the empty ones at its end.
Cells split_cells(std::string_view line, char separator) {
    Cells cells(1);
    bool inside_quotes = false;
    for (const char c : line) {
        if (c == '"') {
            inside_quotes = !inside_quotes;
        } else if (c == separator && !inside_quotes) {
            cells.emplace_back();
        } else {
            cells.back() += c;
        }
    }
    for (std::string& cell : cells) {
        constexpr std::string_view no_break_space = "\u00A0";
        for (std::size_t at = 0; (at = cell.find(no_break_space, at)) != std::string::npos;) {
            cell.replace(at, no_break_space.size(), "  ");
        }
        cell = std::string(trimmed(cell));
    }
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

/// A number as a spreadsheet shows it: perhaps with a decimal comma, or marked as text.
std::optional<double> cell_number(std::string cell) {
    cell.erase(0, cell.find_first_not_of("'="));
    std::replace(cell.begin(), cell.end(), ',', '.');
    return parse_number(cell);
}

/// Whether a header cell names a column, perhaps with a unit: `Time (s)`.
bool names_column(std::string_view cell, std::string_view column) {
    return equal_ignoring_case(trimmed(cell.substr(0, cell.find_first_of("(["))), column);
}

std::optional<CsvLayout> layout_from_header(const Cells& cells, std::span<const std::string_view> columns) {
    CsvLayout layout{.width = cells.size()};
    for (const std::string_view column : columns) {
        const auto is_it = [&](const std::string& cell) { return names_column(cell, column); };
        const auto found = std::find_if(cells.begin(), cells.end(), is_it);
        if (found == cells.end()) {
            return std::nullopt;
        }
        if (std::any_of(found + 1, cells.end(), is_it)) {
            fail("two columns are named \"{}\"; remove or rename one", column);
        }
        layout.positions.push_back(static_cast<std::size_t>(found - cells.begin()));
    }
    return layout;
}

std::optional<CsvLayout> layout_from_numbers(const Cells& cells, std::size_t columns) {
    CsvLayout layout{.width = columns};
    while (layout.positions.size() < cells.size() && cell_number(cells[layout.positions.size()])) {
        layout.positions.push_back(layout.positions.size());
    }
    return cells.size() == columns && layout.positions.size() == columns ? std::optional(layout) : std::nullopt;
}

/// The header, or else the first row of numbers if no line of other names stands above it.
CsvLayout find_layout(std::span<const std::string_view> lines, std::span<const std::string_view> columns) {
    constexpr std::size_t searched_lines = 100;
    const std::string wanted = joined(Cells(columns.begin(), columns.end()), ",");
    std::optional<CsvLayout> headless;
    for (std::size_t i = 0; i < std::min(lines.size(), searched_lines); ++i) {
        for (const char separator : csv_separators) {
            const Cells cells = split_cells(lines[i], separator);
            if (std::optional<CsvLayout> layout = layout_from_header(cells, columns)) {
                return {separator, layout->positions, layout->width, i + 1};
            }
            if (std::optional<CsvLayout> layout = layout_from_numbers(cells, columns.size()); layout && !headless) {
                headless = {separator, layout->positions, layout->width, i};
            }
        }
    }
    if (!headless) {
        fail("found no header with the columns {}", wanted);
    }
    const std::size_t first = headless->first_row;
    if (first > 0 && split_cells(lines[first - 1], headless->separator).size() == columns.size()) {
        fail("line {}: the header is {}, but should be {}", first, in_quotes(lines[first - 1]), wanted);
    }
    return *headless;
}

std::vector<double> row_numbers(const Cells& cells, const CsvLayout& layout,
                                std::span<const std::string_view> columns) {
    if (cells.size() > layout.width) {
        fail("has {} cells, but there are {} columns{}", cells.size(), layout.width,
             layout.separator == ',' ? "; with decimal commas, part the cells with semicolons" : "");
    }
    std::vector<double> values;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const std::string cell = layout.positions[i] < cells.size() ? cells[layout.positions[i]] : "";
        const std::optional<double> value = cell_number(cell);
        if (!value) {
            fail("{} is {}, but should be a number", columns[i], cell.empty() ? "empty" : in_quotes(cell));
        }
        values.push_back(*value);
    }
    return values;
}

} // namespace

std::string csv_row(std::span<const std::string> cells) {
    std::string row;
    for (const std::string& cell : cells) {
        row += &cell == cells.data() ? "" : ",";
        const bool plain_number =
            cell.find_first_not_of("0123456789.", cell.starts_with('-') ? 1 : 0) == std::string::npos;
        row += plain_number ? cell : csv_cell(cell);
    }
    return row + '\n';
}

std::vector<NumberRow> read_csv_numbers(const File& file, std::span<const std::string_view> columns) {
    const std::string text = read_text(file);
    return within(file.path(), [&] {
        check_limit(static_cast<std::uint64_t>(std::count(text.begin(), text.end(), '\n')), limits::csv_rows, "lines");
        const std::vector<std::string_view> lines = split(text, '\n');
        const CsvLayout layout = find_layout(lines, columns);
        std::vector<NumberRow> rows;
        for (std::size_t i = layout.first_row; i < lines.size(); ++i) {
            const Cells cells = split_cells(lines[i], layout.separator);
            const bool repeats_header = layout.first_row > 0 && lines[i] == lines[layout.first_row - 1];
            if (!cells.empty() && !cells.front().starts_with("# ") && !repeats_header) {
                const int line = static_cast<int>(i + 1);
                rows.push_back(
                    {line, within(fmt::format("line {}", line), [&] { return row_numbers(cells, layout, columns); })});
            }
        }
        return rows;
    });
}

} // namespace troupe
