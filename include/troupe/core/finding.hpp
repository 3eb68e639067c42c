#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

enum class Severity {
    note,    ///< Worth knowing, and harmless.
    warning, ///< May break the game, or only looks wrong.
    error,   ///< Sure to crash, hang or corrupt.
};

/// Where a finding lies. The studio addresses its edits the same way.
struct Place {
    std::string file;
    std::string member;  ///< Within an archive; empty for the file itself.
    std::string pointer; ///< A JSON Pointer into the document's JSON form.
    int line = 0;        ///< In a text file, from 1; otherwise 0.
};

struct Finding {
    Severity severity = Severity::warning;
    std::string code; ///< Stable, as `format.kebab-case`: `jaw.duplicate-id`.
    Place place;
    std::string message; ///< What is wrong, and what the game would do.
    std::string fix;     ///< How to mend it.
};

using Findings = std::vector<Finding>;

[[nodiscard]] std::string_view to_string(Severity severity);

/// As `db06.HOP: DB06.jaw data: /curves/3`, or `mod.cpp:12`.
[[nodiscard]] std::string to_string(const Place& place);

[[nodiscard]] bool has_error(std::span<const Finding> findings);

} // namespace troupe
