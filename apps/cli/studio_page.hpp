#pragma once

#include "troupe/core/file.hpp"

namespace troupe::cli {

/// The studio's page with these files and folders in it, and the files beside them that they need.
[[nodiscard]] Bytes studio_page(const std::vector<std::string>& inputs, const FileStore& files);

/// A new path that the user's browser can read, and other users can't.
[[nodiscard]] std::string temporary_page_path();

} // namespace troupe::cli
