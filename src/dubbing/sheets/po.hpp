#pragma once

#include "dubbing/sheets/sheet.hpp"

/// An entry's `msgctxt` is the text's ID, a space, and its archive.
namespace troupe::dubbing::sheets {

[[nodiscard]] Sheet parse_po(std::string_view text);
[[nodiscard]] std::string format_po(const Sheet& sheet);

} // namespace troupe::dubbing::sheets
