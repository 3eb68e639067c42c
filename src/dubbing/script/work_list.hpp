#pragma once

#include "core/text/table.hpp"
#include "job/job.hpp"

/// A work list is any spreadsheet of lines that has a `take` column, or one of the game's own. Each actor's script is
/// one.
namespace troupe::dubbing {

/// What a work list says of one line.
struct Wish {
    int line = 0;                   ///< In the file.
    std::vector<std::string> names; ///< What the row calls its line, the surest first.
    std::string take;
    std::map<std::string, std::string> own_cells{}; ///< Under those of the game's own columns that the list has.

    [[nodiscard]] bool is_blank() const;
    [[nodiscard]] bool keeps_original() const;
};

/// Whether the first lines of a text have a work list's header.
[[nodiscard]] bool opens_as_work_list(std::string_view text, std::span<const std::string> own_columns = {});

/// The rows that have a `take` or one of the game's own columns, or nothing if the text is no work list.
[[nodiscard]] std::optional<std::vector<Wish>> parse_wishes(std::string_view text,
                                                            std::span<const std::string> own_columns = {});

/// Writes a work list. If one lies there already, what people have typed into it is kept.
/// Returns the table as it was written.
Table write_work_list(Job& job, const std::string& path, Table table);

} // namespace troupe::dubbing
