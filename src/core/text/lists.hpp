#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace troupe {

/// Whether `name` is one of the names, in the same letter case.
template <class Names = std::initializer_list<std::string_view>>
[[nodiscard]] bool lists(const Names& names, std::string_view name) {
    return std::find(std::begin(names), std::end(names), name) != std::end(names);
}

} // namespace troupe
