#pragma once

#include "core/text/table.hpp"
#include "job/job.hpp"

/// A work list is any spreadsheet of lines that has a `take` column. Each actor's script is one.
namespace troupe::dubbing {

/// What a work list's `take` column says of one line.
struct Wish {
    int line = 0;                   ///< In the file.
    std::vector<std::string> names; ///< What the row calls its line, the surest first.
    std::string take;

    [[nodiscard]] bool keeps_original() const;
};

/// Whether the first lines of a text have a work list's header.
[[nodiscard]] bool opens_as_work_list(std::string_view text);

/// The rows whose `take` is filled in, or nothing if the text is no work list.
[[nodiscard]] std::optional<std::vector<Wish>> parse_wishes(std::string_view text);

/// Writes a work list. If one lies there already, its `take` and `notes` and the columns that people added are kept.
/// Returns the table as it was written.
Table write_work_list(Job& job, const std::string& path, Table table);

} // namespace troupe::dubbing
