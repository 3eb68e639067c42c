#pragma once

#include "dubbing/options.hpp"
#include "evilengine/titles.hpp"
#include "job/mouth_options.hpp"
#include "troupe/core/limits.hpp"

/// The options of Heavy Iron's jobs.
namespace troupe::evilengine::verbs::option {

using namespace dubbing::option;

inline constexpr Option<Platform> platform{
    .name = "platform",
    .unit = "PLATFORM",
    .help = "gamecube, xbox or ps2, if the files don't show it, or to convert a JAW table",
    .parse = one_of<platform_titles>};
inline constexpr Option<int> fps{
    .name = "fps", .unit = "N", .help = "The game's frame rate, such as 50 for PAL", .range = {1, 6000}, .usual = "60"};
inline constexpr Option<bool> repack{"repack", "",
                                     "Sort the directory and renew the checksums, as Heavy Iron's own tool did"};

inline constexpr Option<std::string> speaker{
    .name = "speaker",
    .unit = "NAME",
    .help = "Show who says a line. With a name, such as Patrick, use that character",
    .arity = Arity::optional};
inline constexpr Option<std::string> anim{
    .name = "anim",
    .unit = "STATE",
    .help = "The character's state to use, such as Talk02. By default a line is spoken in Talk01",
    .arity = Arity::many};

/// Padded with spaces, as an archive stores it.
[[nodiscard]] std::string parse_type(std::string_view text);
inline constexpr Option<std::string> type{
    .name = "type", .unit = "TYPE", .help = "The type of a new asset, such as TEXT", .parse = parse_type};
inline constexpr Option<std::size_t> layer{.name = "layer",
                                           .unit = "N",
                                           .help =
                                               "The layer of a new asset, counted from 0. The default suits its type",
                                           .range = {0, limits::members}};

inline constexpr Option<std::uint32_t> rate{.name = "rate",
                                            .unit = "HZ",
                                            .help = "The sample rate to store. The default is that of each old sound",
                                            .range = {4000, 96000}};

} // namespace troupe::evilengine::verbs::option
