#pragma once

#include "troupe/core/finding.hpp"

#include <fmt/format.h>

namespace troupe {

/// What all findings with one code share. Each engine has one table of these, in its `rules.hpp`.
struct Rule {
    Severity severity;
    std::string_view code;
    std::string_view fix;

    /// A finding at a JSON Pointer into the document.
    template <class... Args>
    [[nodiscard]] Finding at(const std::string& pointer, fmt::format_string<Args...> message, Args&&... args) const {
        return in({.pointer = pointer}, message, std::forward<Args>(args)...);
    }

    /// A finding in a file, a member or a line.
    template <class... Args>
    [[nodiscard]] Finding in(Place place, fmt::format_string<Args...> message, Args&&... args) const {
        return {severity, std::string(code), std::move(place), fmt::format(message, std::forward<Args>(args)...),
                std::string(fix)};
    }

    /// The same rule where the fault is more or less sure to break the game.
    [[nodiscard]] constexpr Rule as(Severity other) const { return {other, code, fix}; }

    /// The same rule with advice for one case. Use it at once, since it borrows the text.
    [[nodiscard]] constexpr Rule advising(std::string_view other) const { return {severity, code, other}; }
};

/// For the tables.
namespace severities {
inline constexpr Severity note = Severity::note;
inline constexpr Severity warning = Severity::warning;
inline constexpr Severity error = Severity::error;
} // namespace severities

} // namespace troupe
