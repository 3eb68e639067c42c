#pragma once

#include "job/job.hpp"

namespace troupe::toolkit {

/// What the file is, by its content alone.
[[nodiscard]] Input identify_by_content(const File& given);

/// By content, or else by extension, so that a damaged file still gets its own reader's message.
[[nodiscard]] Input identify(const File& file);

/// Whether paths reach into it.
[[nodiscard]] bool is_archive(const File& file);

/// Throws an Error that says why troupe can't read a file that nothing identified.
[[noreturn]] void fail_unknown(const File& file);

} // namespace troupe::toolkit
