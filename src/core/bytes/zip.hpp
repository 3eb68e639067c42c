#pragma once

#include "troupe/core/file.hpp"

namespace troupe {

/// A zip of these files, each under its `path()`. The same files always give the same bytes.
/// Past 32 MB in all they are not compressed, and the result only refers to them, so it takes little memory.
[[nodiscard]] File write_zip(std::string path, std::span<const File> members);

[[nodiscard]] bool is_zip(const File& file);

/// The files in a zip, without its folders. Each is unpacked when it is first read.
/// A `path()` is the name that the zip gives, with `/` between folders. It may climb out of its folder.
[[nodiscard]] std::vector<File> read_zip(const File& file);

} // namespace troupe
