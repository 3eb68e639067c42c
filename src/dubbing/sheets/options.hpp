#pragma once

#include "job/options.hpp"

namespace troupe::dubbing::sheets::option {

using namespace troupe::option;

inline constexpr Option<std::string> text{
    .name = "text",
    .unit = "FILE",
    .help = "A translation sheet to go with the voices or the scripts. You can give several",
    .arity = Arity::many};
inline constexpr Option<std::string> font{"font", "FILE",
                                          "A .ttf or .otf font, for letters that the game's font lacks"};
inline constexpr Option<bool> wrap{"wrap", "", "Break the lines of Pikmin 2 or Sonic Adventure where they don't fit"};
inline constexpr Option<std::string> translated{
    "translated", "PATH",
    "A translated copy of the game. It fills the translation column, or is where a drawn text starts from"};
inline constexpr Option<std::string> letter{
    .name = "letter",
    .unit = "NEW=OLD",
    .help = "A letter that you drew over another, such as ñ=ü. You can give several",
    .arity = Arity::many};

} // namespace troupe::dubbing::sheets::option
