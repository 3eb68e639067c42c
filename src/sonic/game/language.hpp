#pragma once

#include "core/text/names.hpp"

#include <array>

namespace troupe::sonic {

/// In the game's own order. It has voices in the first two, and texts in all five.
enum class Language { japanese, english, french, spanish, german };

inline constexpr auto language_names = std::to_array<Named<Language>>({
    {Language::japanese, "japanese"},
    {Language::english, "english"},
    {Language::french, "french"},
    {Language::spanish, "spanish"},
    {Language::german, "german"},
});

/// The other two have their texts in code page 932, which lacks accented letters.
[[nodiscard]] constexpr bool is_western(Language language) {
    return language >= Language::french;
}

/// With its capital, as messages and the Mod Loader spell it.
[[nodiscard]] constexpr std::string_view title_of(Language language) {
    constexpr auto titles = std::to_array<std::string_view>({"Japanese", "English", "French", "Spanish", "German"});
    return titles.at(static_cast<std::size_t>(language));
}

} // namespace troupe::sonic
