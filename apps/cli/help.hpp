#pragma once

#include <string>
#include <string_view>

/// `--help` and the manual page, both made from the toolkit's catalogue.
namespace troupe::cli {

[[nodiscard]] std::string overview_help();
[[nodiscard]] std::string command_help(std::string_view name);

/// In roff, for `man`.
[[nodiscard]] std::string manual_page();

} // namespace troupe::cli
