#pragma once

#include "core/fail.hpp"
#include "core/text/text.hpp"

/// Looking things up by the names that users type, and helping with a wrong one.
namespace troupe {

/// Up to three candidates that are close to `wrong`, nearest first.
[[nodiscard]] std::vector<std::string> nearest_names(std::string_view wrong, std::span<const std::string> candidates);

/// `; did you mean "x"?` to end a message with, or nothing if no candidate is close.
[[nodiscard]] std::string did_you_mean(std::string_view wrong, std::span<const std::string> candidates);

/// `no sound "x"; did you mean "y"?`, or with a list of what there is if nothing is close.
[[nodiscard]] std::string no_such(std::string_view what, std::string_view wrong,
                                  std::span<const std::string> candidates);

/// A row of a table of names: `constexpr auto games = std::to_array<Named<Game>>({{Game::bfbb, "bfbb"}, …})`.
/// Any row type with a `value` and a `name` works. A value may have several names, of which the first is written.
template <class T> struct Named {
    T value;
    std::string_view name;
};

/// Empty if the table lacks the value.
template <class Table, class T> [[nodiscard]] std::string_view name_of(const Table& table, const T& value) {
    for (const auto& row : table) {
        if (row.value == value) {
            return row.name;
        }
    }
    return {};
}

/// The row with this name in any letter case, or null.
template <class Table> [[nodiscard]] auto find_named(const Table& table, std::string_view name) {
    const typename Table::value_type* found = nullptr;
    for (const auto& row : table) {
        if (row.name == name) {
            return &row;
        }
        if (found == nullptr && equal_ignoring_case(row.name, name)) {
            found = &row;
        }
    }
    return found;
}

template <class Table> [[nodiscard]] std::vector<std::string> names_in(const Table& table) {
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const auto& row : table) {
        names.emplace_back(row.name);
    }
    return names;
}

/// As `find_named`, but a wrong name is an Error that suggests right ones.
template <class Table>
[[nodiscard]] const auto& select_named(const Table& table, std::string_view name, std::string_view what) {
    const auto* row = find_named(table, name);
    if (row == nullptr) {
        throw Error(no_such(what, name, names_in(table)));
    }
    return *row;
}

} // namespace troupe
