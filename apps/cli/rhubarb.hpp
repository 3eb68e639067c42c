#pragma once

#include <string>
#include <vector>

namespace troupe::cli {

/// Rhubarb Lip Sync's command line, for the add-ons that call it. Returns its exit status: 0, or 1 for any failure.
[[nodiscard]] int run_as_rhubarb(std::vector<std::string> arguments);

/// Whether the program was started through its launcher, which is a link or a copy that is named `rhubarb`.
[[nodiscard]] bool is_rhubarb_launcher(const char* program_name);

} // namespace troupe::cli
