#pragma once

#include "dubbing/sheets/sheet.hpp"

#include <map>
#include <set>

/// Which row is for which text of a game.
namespace troupe::dubbing::sheets {

/// Whether two texts differ only as a spreadsheet changes them: in spaces, quotes and letter case.
[[nodiscard]] bool is_same_wording(std::string_view a, std::string_view b);

/// Finds texts by a row's archive and ID, or by its name where a spreadsheet took the ID for a number.
class TextFinder {
public:
    /// It borrows the texts.
    explicit TextFinder(std::span<const GameText> texts);

    enum class Outcome { found, absent, other_archive, damaged_id };

    struct Found {
        Outcome outcome = Outcome::absent;
        std::size_t text = 0;
    };

    [[nodiscard]] Found find(const SheetRow& row) const;

private:
    using Indices = std::vector<std::size_t>;

    [[nodiscard]] std::optional<std::size_t> with_id(const SheetRow& row, const std::string& id) const;
    [[nodiscard]] std::optional<std::size_t> with_name(const SheetRow& row) const;

    std::span<const GameText> texts_;
    std::vector<std::string> archives_; ///< Of each text, in lower case.
    std::map<std::pair<std::string, std::string>, std::size_t> by_place_;
    std::map<std::string, Indices> by_id_;
    std::map<std::string, Indices> by_name_;
    std::set<std::string> file_names_;
};

struct Matching {
    /// For each text: its own row or, if that has no translation, the translated row of an identical text. Null if the
    /// sheet says nothing about it.
    std::vector<const SheetRow*> rows;

    /// The rows of archives that aren't in hand.
    std::vector<const SheetRow*> elsewhere;

    Findings findings;
};

/// The result borrows the rows. A row without a translation never has a finding.
[[nodiscard]] Matching match_rows(std::span<const SheetRow> rows, std::span<const GameText> texts);

} // namespace troupe::dubbing::sheets
