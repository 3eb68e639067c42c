#pragma once

#include "troupe/core/file.hpp"

/// Files that modders have at hand, and that troupe doesn't read.
namespace troupe::toolkit {

/// By the file's first bytes: what it is, and the way on from there.
[[nodiscard]] std::optional<std::string> foreign_content(const File& file);

/// The same by its extension, for formats that have no signature of their own.
[[nodiscard]] std::optional<std::string> foreign_extension(const File& file);

} // namespace troupe::toolkit
