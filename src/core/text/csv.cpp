#include "core/text/csv.hpp"

#include "core/text/names.hpp"
#include "core/text/unicode.hpp"
#include "troupe/core/limits.hpp"

#include <csv.h>

#include <algorithm>

namespace troupe {
namespace {

using Cells = std::vector<std::string>;

/// Apostrophes in front don't count, so that text which starts with one comes back with it.
bool looks_like_formula(std::string_view cell) {
    cell.remove_prefix(std::min(cell.find_first_not_of("' \t\r\n"), cell.size()));
    return cell.substr(0, 1).find_first_of("=+-@") == 0 && !parse_number(cell);
}

std::string csv_cell(std::string_view text) {
    std::string cell = looks_like_formula(text) ? "'" : "";
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\t\r\n"), text.size());
        cell.append(printable(text.substr(0, end))).append(text.substr(end, 1));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos && trimmed(cell) == cell) {
        return cell;
    }
    std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    return quoted;
}

void check_csv_lines(std::string_view text) {
    check_limit(static_cast<std::uint64_t>(std::count(text.begin(), text.end(), '\n')), limits::csv_rows, "lines");
}

/// libcsv, fed a line at a time so that each row knows where it starts.
class CsvParser {
public:
    CsvParser(char separator, const std::function<void(CsvRow)>& take, bool keeps_spaces = false) : take_(take) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
        csv_set_space_func(
            &parser_,
            keeps_spaces ? +[](unsigned char) { return 0; } : +[](unsigned char c) { return c == ' ' ? 1 : 0; });
        csv_set_blk_size(&parser_, 1U << 20U);
    }
    CsvParser(const CsvParser&) = delete;
    CsvParser& operator=(const CsvParser&) = delete;
    ~CsvParser() { csv_free(&parser_); }

    /// Returns the line of a row whose quote is still open at the end, or 0.
    int parse(std::string_view text) {
        int line = 0;
        while (!text.empty()) {
            const std::string_view content = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min(content.size() + 1, text.size()));
            ++line;
            if (row_.line == 0 && content.find_first_not_of(" \r") != std::string_view::npos) {
                row_.line = line;
            }
            feed(content, line);
            feed("\n", line);
        }
        return row_.line;
    }

private:
    /// Pieces are small, so that a row of very many cells is refused before it fills the memory.
    void feed(std::string_view text, int line) {
        constexpr std::size_t longest = 4096;
        for (std::size_t at = 0; at < text.size(); at += longest) {
            const std::string_view piece = text.substr(at, longest);
            if (csv_parse(&parser_, piece.data(), piece.size(), end_cell, end_row, this) != piece.size()) {
                throw std::bad_alloc();
            }
            if (row_.cells.size() > limits::csv_columns) {
                fail("line {}: the row has more than {} cells, which is troupe's limit", line, limits::csv_columns);
            }
            for (CsvRow& row : finished_) {
                row.line = row.line == 0 ? line : row.line;
                take_(std::move(row));
            }
            finished_.clear();
        }
    }

    static void end_cell(void* data, std::size_t size, void* self) {
        const std::string_view cell(static_cast<const char*>(data), size);
        const bool is_marked = cell.starts_with('\'') && looks_like_formula(cell);
        static_cast<CsvParser*>(self)->row_.cells.emplace_back(cell.substr(is_marked ? 1 : 0));
    }

    static void end_row(int /*terminator*/, void* self) {
        auto& parser = *static_cast<CsvParser*>(self);
        parser.finished_.push_back(std::exchange(parser.row_, {}));
    }

    const std::function<void(CsvRow)>& take_;
    csv_parser parser_{};
    CsvRow row_;
    std::vector<CsvRow> finished_;
};

/// How a file is laid out: what parts its cells, which cell holds each wanted column, and where the rows start.
struct CsvLayout {
    std::vector<std::size_t> positions;
    std::size_t width = 0;
    char separator = ',';
    int first_line = 0;
    Cells header;
};

/// A number as a spreadsheet shows it: perhaps with a decimal comma, or marked as text.
std::optional<double> cell_number(std::string cell) {
    cell.erase(0, cell.find_first_not_of("'=\""));
    cell.erase(cell.find_last_not_of('"') + 1);
    std::replace(cell.begin(), cell.end(), ',', '.');
    return parse_number(cell);
}

/// Whether a header cell names a column, perhaps with a unit: `Time (s)`.
bool names_column(std::string_view cell, std::string_view column) {
    return equal_ignoring_case(trimmed(cell.substr(0, cell.find_first_of("(["))), column);
}

std::optional<CsvLayout> layout_from_header(const Cells& cells, std::span<const std::string_view> columns) {
    CsvLayout layout{.width = cells.size(), .header = cells};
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
CsvLayout find_layout(std::string_view text, std::span<const std::string_view> columns) {
    std::optional<CsvLayout> headed;
    std::optional<CsvLayout> headless;
    CsvRow above_headless;
    for (const char separator : csv_separators) {
        CsvRow above;
        for (CsvRow& row : opening_rows(text, separator)) {
            if (headed && row.line >= headed->first_line - 1) {
                break;
            }
            if (std::optional<CsvLayout> layout = layout_from_header(row.cells, columns)) {
                headed = {layout->positions, layout->width, separator, row.line + 1, layout->header};
            }
            std::optional<CsvLayout> layout = layout_from_numbers(row.cells, columns.size());
            if (layout && (!headless || row.line < headless->first_line)) {
                headless = {layout->positions, layout->width, separator, row.line};
                above_headless = above;
            }
            above = std::move(row);
        }
    }
    if (headed) {
        return *headed;
    }
    const std::string wanted = joined(Cells(columns.begin(), columns.end()), ",");
    if (!headless) {
        fail("found no header with the columns {}", wanted);
    }
    if (above_headless.line == headless->first_line - 1 && above_headless.cells.size() == columns.size()) {
        fail("line {}: the header is {}, but should be {}", above_headless.line,
             in_quotes(joined(above_headless.cells, {&headless->separator, 1})), wanted);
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

Cells trimmed_cells(Cells cells) {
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

std::vector<CsvRow> opening_rows(std::string_view text, char separator) {
    constexpr int searched_lines = 100;
    std::size_t end = 0;
    for (int line = 0; line < searched_lines && end < text.size(); ++line) {
        end = std::min(text.find('\n', end), text.size()) + 1;
    }
    std::vector<CsvRow> rows;
    CsvParser(separator, [&](CsvRow row) {
        rows.push_back({row.line, trimmed_cells(std::move(row.cells))});
    }).parse(text.substr(0, end));
    return rows;
}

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

void parse_csv(std::string_view text, char separator, const std::function<void(CsvRow)>& take, bool keeps_spaces) {
    check_csv_lines(text);
    if (const int line = CsvParser(separator, take, keeps_spaces).parse(text); line != 0) {
        fail("line {}: a cell starts with a quote (\"), but no quote ends it", line);
    }
}

std::vector<NumberRow> read_csv_numbers(const File& file, std::span<const std::string_view> columns) {
    const std::string text = read_text(file);
    return within(file.path(), [&] {
        check_csv_lines(text);
        const CsvLayout layout = find_layout(text, columns);
        std::vector<NumberRow> rows;
        parse_csv(text, layout.separator, [&](CsvRow row) {
            const Cells cells = trimmed_cells(std::move(row.cells));
            if (row.line >= layout.first_line && !cells.empty() && !cells.front().starts_with("# ") &&
                cells != layout.header) {
                rows.push_back({row.line, within(fmt::format("line {}", row.line),
                                                 [&] { return row_numbers(cells, layout, columns); })});
            }
        });
        return rows;
    });
}

} // namespace troupe
