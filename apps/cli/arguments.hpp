#pragma once

#include "troupe/core/request.hpp"

#include <variant>

namespace troupe::cli {

/// A verb to run, and how to show its result.
struct VerbCommand {
    Request request;
    bool json = false;
};

struct StudioCommand {
    std::vector<std::string> files;
    std::string output;
};

/// Help or the version, to print as it is.
struct TextCommand {
    std::string text;
};

using Command = std::variant<VerbCommand, StudioCommand, TextCommand>;

/// Throws a UsageError if the arguments make no command.
[[nodiscard]] Command parse_arguments(std::vector<std::string> arguments);

} // namespace troupe::cli
