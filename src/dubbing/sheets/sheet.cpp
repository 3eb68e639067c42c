#include "dubbing/sheets/sheet.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/reading.hpp"
#include "core/text/table.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "dubbing/sheets/po.hpp"
#include "troupe/core/limits.hpp"

#include <array>

namespace troupe::dubbing::sheets {
namespace {

constexpr auto sheet_columns = std::to_array<std::pair<std::string_view, std::string SheetRow::*>>({
    {"archive", &SheetRow::archive},
    {"id", &SheetRow::id},
    {"name", &SheetRow::name},
    {"speaker", &SheetRow::speaker},
    {"context", &SheetRow::context},
    {"text", &SheetRow::text},
    {"translation", &SheetRow::translation},
    {"notes", &SheetRow::notes},
});

bool is_po_name(std::string_view path) {
    return extension_of(path) == "po" || extension_of(path) == "pot";
}

/// A sheet that lacks one column is still a sheet, so that it gets a message which says so. A work list has `file`.
bool is_sheet_header(const Table& table) {
    const int found =
        (table.column("id") ? 1 : 0) + (table.column("text") ? 1 : 0) + (table.column("translation") ? 1 : 0);
    return found >= 2 && !table.column("file");
}

/// A wrong guess at the encoding would be painted into the game's font, so there is none.
std::string unicode_text_of(const File& file) {
    auto strict = std::make_shared<Reading>(file.reading());
    strict->report = [](const Finding& finding) {
        fail("line {}: the text is not UTF-8. Save it again: in Excel as \"CSV UTF-8\", and in LibreOffice with the "
             "character set \"Unicode (UTF-8)\". Or name its encoding, such as --encoding windows-1251",
             finding.place.line);
    };
    return read_text(file.with_reading(std::move(strict)));
}

void check_columns(const Table& table) {
    for (const auto& [name, field] : sheet_columns) {
        const auto is_it = [wanted = name](const std::string& title) { return equal_ignoring_case(title, wanted); };
        const auto count = std::count_if(table.header.begin(), table.header.end(), is_it);
        if (count > 1) {
            fail("two columns are named \"{}\"; remove or rename one", name);
        }
        if (count == 0 && (name == "id" || name == "translation")) {
            fail("no column is named \"{}\". Keep the names in the first row as they were exported", name);
        }
    }
}

Sheet parse_csv_sheet(std::string_view text) {
    std::optional<Table> table = parse_table(text, is_sheet_header);
    if (!table) {
        fail("found no header with the columns id, text and translation");
    }
    check_columns(*table);
    Sheet sheet{.separator = table->separator};
    std::vector<std::string SheetRow::*> fields(table->header.size());
    for (const auto& [name, field] : sheet_columns) {
        if (const std::optional<std::size_t> at = table->column(name)) {
            fields[*at] = field;
        }
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
        sheet.other_columns.resize(sheet.other_columns.size() + (fields[i] == nullptr ? 1 : 0), table->header[i]);
    }
    std::ptrdiff_t lines_in_cells = 0;
    for (CsvRow& cells : table->rows) {
        SheetRow row{.place = {.member = fmt::format("row {}", cells.line - lines_in_cells), .line = cells.line}};
        if (cells.cells.size() > fields.size()) {
            fail("line {}: the row has {} cells, but there are {} columns. Put straight quotes (\") around a cell that "
                 "has {} in it",
                 cells.line, cells.cells.size(), fields.size(), in_quotes({&table->separator, 1}));
        }
        for (std::size_t i = 0; i < cells.cells.size(); ++i) {
            lines_in_cells += std::count(cells.cells[i].begin(), cells.cells[i].end(), '\n');
            (fields[i] != nullptr ? row.*fields[i] : row.others.emplace_back()) = std::move(cells.cells[i]);
        }
        sheet.rows.push_back(std::move(row));
    }
    return sheet;
}

Bytes write_csv_sheet(const Sheet& sheet) {
    // Without a byte-order mark, Excel would save the translations in the local code page.
    std::string text = "\xEF\xBB\xBF";
    const auto add_cell = [&](const std::string& cell) {
        text += csv_row({&cell, 1});
        text.back() = sheet.separator;
    };
    for (const auto& column : sheet_columns) {
        add_cell(std::string(column.first));
    }
    std::for_each(sheet.other_columns.begin(), sheet.other_columns.end(), add_cell);
    text.back() = '\n';
    for (const SheetRow& row : sheet.rows) {
        for (const auto& column : sheet_columns) {
            add_cell(row.*column.second);
        }
        for (std::size_t i = 0; i < sheet.other_columns.size(); ++i) {
            add_cell(i < row.others.size() ? row.others[i] : "");
        }
        text.back() = '\n';
    }
    return to_bytes(text);
}

} // namespace

bool is_sheet(const File& file) {
    constexpr std::size_t searched_bytes = 8192;
    const std::string extension = extension_of(file.path());
    if (extension != "csv" && extension != "tsv" && extension != "txt") {
        return is_po_name(file.path());
    }
    const std::string head = decode_text(file.head(searched_bytes));
    return std::any_of(csv_separators.begin(), csv_separators.end(), [&](char separator) {
        std::vector<CsvRow> rows = opening_rows(head, separator);
        return std::any_of(rows.begin(), rows.end(),
                           [](CsvRow& row) { return is_sheet_header({std::move(row.cells)}); });
    });
}

Sheet read_sheet(const File& file) {
    const std::string text = unicode_text_of(file);
    Sheet sheet = within(file.path(), [&] { return is_po_name(file.path()) ? parse_po(text) : parse_csv_sheet(text); });
    for (SheetRow& row : sheet.rows) {
        const std::string label =
            std::string(trimmed(row.id)) + (row.name.empty() ? "" : ", ") + std::string(trimmed(row.name));
        row.place.file = file.path();
        if (row.translation.size() > limits::translation_bytes) {
            fail("{}: the translation has {} bytes, which is past troupe's limit of {}", to_string(row.place),
                 row.translation.size(), limits::translation_bytes);
        }
        row.place.member = row.place.member.empty() ? label : fmt::format("{} ({})", row.place.member, label);
    }
    return sheet;
}

Bytes write_sheet(const Sheet& sheet) {
    return sheet.kind == SheetKind::po ? to_bytes(format_po(sheet)) : write_csv_sheet(sheet);
}

Sheet new_sheet(std::string_view path) {
    return {.kind = is_po_name(path) ? SheetKind::po : SheetKind::csv,
            .separator = extension_of(path) == "tsv" ? '\t' : ','};
}

} // namespace troupe::dubbing::sheets
