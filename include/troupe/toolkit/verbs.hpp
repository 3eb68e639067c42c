#pragma once

#include "troupe/core/error.hpp"
#include "troupe/core/file.hpp"
#include "troupe/core/finding.hpp"
#include "troupe/core/request.hpp"
#include "troupe/core/take.hpp"

#include <optional>

namespace troupe {

struct Result {
    std::string text;         ///< For a person. It may hold names from the files, so show it as plain text.
    std::string json;         ///< The same for a program: one document with a `schema`. Empty if `take` says it all.
    Findings findings;        ///< What `check` found, or what another verb warns of.
    std::optional<Take> take; ///< From `play`, and from `lipsync` without an output.
    std::vector<Output> outputs;
};

/// Runs one verb on files from `files`, and changes none of them.
/// Throws Error for bad input, UsageError for a bad request, and Cancelled.
[[nodiscard]] Result run(const Request& request, const FileStore& files);

/// This library's release, such as `0.1.0`.
[[nodiscard]] std::string_view version();

} // namespace troupe
