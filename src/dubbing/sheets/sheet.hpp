#pragma once

#include "troupe/core/file.hpp"
#include "troupe/core/finding.hpp"

/// Translation sheets: a row for each text of a game, as CSV or as a gettext `.po` file.
namespace troupe::dubbing::sheets {

/// One text of a game. All of it is UTF-8, and `text` has its tags in braces.
struct GameText {
    std::string archive;
    std::string id;
    std::string name;
    std::string speaker;
    std::string context;
    std::string text;

    bool operator==(const GameText&) const = default;
};

struct SheetRow : GameText {
    std::string translation;
    std::string notes;
    std::vector<std::string>
        others;            ///< The cells of the columns that the user added, or a `.po` entry's other comments.
    bool is_draft = false; ///< Marked fuzzy in a `.po` file.
    Place place;           ///< Where it was read.

    /// A translation of only spaces is none, and neither is a draft.
    [[nodiscard]] bool is_translated() const {
        return !is_draft && translation.find_first_not_of(" \t\n") != std::string::npos;
    }
};

enum class SheetKind { csv, po };

struct Sheet {
    SheetKind kind = SheetKind::csv;
    std::vector<SheetRow> rows;

    char separator = ',';
    std::vector<std::string> other_columns;

    std::string po_header;
    std::string po_obsolete; ///< Its `#~` lines.
};

inline constexpr std::string_view sheet_format = "sheet";

/// By a `.po` extension, or by the names of a table's columns.
[[nodiscard]] bool is_sheet(const File& file);

/// Text that is neither Unicode nor in the encoding that `--encoding` names is an Error.
[[nodiscard]] Sheet read_sheet(const File& file);
[[nodiscard]] Bytes write_sheet(const Sheet& sheet);

/// A sheet without rows, of the kind that a file's extension asks for.
[[nodiscard]] Sheet new_sheet(std::string_view path);

} // namespace troupe::dubbing::sheets
