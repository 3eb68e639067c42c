#include "dubbing/script/work_list.hpp"

#include "core/text/lists.hpp"
#include "core/text/unicode.hpp"

#include <algorithm>
#include <array>

namespace troupe::dubbing {
namespace {

bool names_lines(const Table& table) {
    return table.column("name") || table.column("id");
}

bool is_work_list_header(const Table& table, std::span<const std::string> own_columns) {
    const auto has = [&](const std::string& column) { return table.column(column).has_value(); };
    return (has("take") || std::any_of(own_columns.begin(), own_columns.end(), has)) && names_lines(table);
}

/// A spreadsheet may have turned an ID into a number, so rows are known by their names, less any zeros in front.
std::string row_key(const Table& table, const CsvRow& row, bool with_archive) {
    const std::string_view name = table.cell(row, "name");
    return fmt::format("{}\n{}\n{}", name.substr(std::min(name.find_first_not_of('0'), name.size())),
                       table.cell(row, "file"), with_archive ? table.cell(row, "archive") : "");
}

void keep_own_columns(Table& table, const Table& old) {
    constexpr auto typed_in = std::to_array<std::string_view>({"take", "notes", "translation", "policy", "mood"});
    const bool with_archive = old.column("archive").has_value();
    std::map<std::string, const CsvRow*> old_rows;
    for (const CsvRow& row : old.rows) {
        old_rows.emplace(row_key(old, row, with_archive), &row);
    }
    const Table made{.header = table.header};
    std::vector<std::pair<std::size_t, std::size_t>> moves;
    for (std::size_t from = 0; from < old.header.size(); ++from) {
        const std::string& title = old.header[from];
        const std::optional<std::size_t> own = made.column(title);
        if (!own) {
            moves.emplace_back(from, table.header.size());
            table.header.push_back(title);
        } else if (lists(typed_in, lower_case(title))) {
            moves.emplace_back(from, *own);
        }
    }
    for (CsvRow& row : table.rows) {
        const auto found = old_rows.find(row_key(table, row, with_archive));
        row.cells.resize(table.header.size());
        for (const auto& [from, to] : moves) {
            if (found != old_rows.end() && from < found->second->cells.size() && row.cells[to].empty()) {
                row.cells[to] = found->second->cells[from];
            }
        }
    }
}

} // namespace

bool Wish::is_blank() const {
    return take.empty() &&
           std::all_of(own_cells.begin(), own_cells.end(), [](const auto& cell) { return cell.second.empty(); });
}

bool Wish::keeps_original() const {
    constexpr auto words = std::to_array<std::string_view>({"original", "keep", "keep original", "old"});
    return lists(words, lower_case(take));
}

bool opens_as_work_list(std::string_view text, std::span<const std::string> own_columns) {
    return std::any_of(csv_separators.begin(), csv_separators.end(), [&](char separator) {
        const std::vector<CsvRow> rows = opening_rows(text, separator);
        return std::any_of(rows.begin(), rows.end(),
                           [&](const CsvRow& row) { return is_work_list_header({row.cells}, own_columns); });
    });
}

std::optional<std::vector<Wish>> parse_wishes(std::string_view text, std::span<const std::string> own_columns) {
    const std::optional<Table> table =
        parse_table(text, [&](const Table& header) { return is_work_list_header(header, own_columns); });
    if (!table) {
        return std::nullopt;
    }
    std::vector<std::string> columns(own_columns.begin(), own_columns.end());
    columns.emplace_back("take");
    for (const std::string& column : columns) {
        const auto is_it = [&](const std::string& title) { return equal_ignoring_case(title, column); };
        if (std::count_if(table->header.begin(), table->header.end(), is_it) > 1) {
            fail("two columns are named \"{}\"; remove or rename one", column);
        }
    }
    std::vector<Wish> wishes;
    for (const CsvRow& given : table->rows) {
        const CsvRow row{given.line, trimmed_cells(given.cells)};
        Wish wish{.line = row.line, .take = std::string(table->cell(row, "take"))};
        for (const std::string_view name : {table->cell(row, "name"), table->cell(row, "id")}) {
            if (!name.empty()) {
                wish.names.emplace_back(name);
            }
        }
        for (const std::string& column : own_columns) {
            if (table->column(column)) {
                wish.own_cells.emplace(column, table->cell(row, column));
            }
        }
        if (!wish.take.empty() || !wish.own_cells.empty()) {
            wishes.push_back(std::move(wish));
        }
    }
    return wishes;
}

Table write_work_list(Job& job, const std::string& path, Table table) {
    if (const std::optional<File> file = job.files.find(path)) {
        // A file that can't be read is replaced, and the app keeps its backup.
        static_cast<void>(error_of([&] {
            if (const std::optional<Table> old = parse_table(read_text(*file), names_lines)) {
                keep_own_columns(table, *old);
            }
        }));
    }
    job.write(path, write_table(table));
    return table;
}

} // namespace troupe::dubbing
