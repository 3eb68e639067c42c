#pragma once

#include "job/options.hpp"
#include "oni/level/archive.hpp"
#include "troupe/oni/body.hpp"

/// The options of Oni's jobs.
namespace troupe::oni::verbs::option {

using namespace troupe::option;

inline constexpr Option<std::size_t> lod{
    .name = "lod",
    .unit = "0-4",
    .help = "A body's level of detail. 0 has the least, and 4, the default, has the most",
    .range = {0, levels_of_detail - 1}};
inline constexpr Option<bool> no_animations{"no-animations", "", "Leave out the animations"};
inline constexpr Option<Layout> layout{.name = "layout",
                                       .unit = "pc|mac",
                                       .help = "The layout of a level. The PC demo uses the Mac's",
                                       .parse = one_of<layouts>};
inline constexpr Option<std::string> overlay{"overlay", "FILE", "Play this overlay TRAM on top of the animation"};

inline constexpr Option<std::string> like{"like", "FILE",
                                          "Give a new animation the type, states and flags of this TRAM"};
inline constexpr Option<std::string> trac{"trac", "FILE", "Add the animations to this collection, and write that too"};
inline constexpr Option<std::int64_t> weight{.name = "weight",
                                             .unit = "NUMBER",
                                             .help = "How often the collection picks an added animation",
                                             .range = {1, 65535},
                                             .usual = "100"};
inline constexpr Option<std::string> measure{"measure", "FILE",
                                             "Measure the animations' positions and reach again, on this TRBS"};
inline constexpr Option<float> tolerance{.name = "tolerance",
                                         .unit = "DEGREES",
                                         .help = "How far a bone may turn from its pose in the glTF file",
                                         .range = {0, 45},
                                         .usual = "0.05"};

struct Offset {
    std::string bone;
    std::vector<float> translation;
};

[[nodiscard]] Offset parse_offset(std::string_view text);
inline constexpr Option<Offset> offset{
    .name = "offset",
    .unit = "BONE=X,Y,Z",
    .help = "Move a bone of a TRBS or TRCM to this place, in the game's units. You can give several",
    .arity = Arity::many,
    .parse = parse_offset};

[[nodiscard]] std::int64_t parse_pixel_format(std::string_view text);
inline constexpr Option<std::int64_t> pixel_format{.name = "pixel-format",
                                                   .unit = "NAME",
                                                   .help =
                                                       "For a texture: dxt1, bgra4444, bgr555, bgra5551, bgr or rgba",
                                                   .parse = parse_pixel_format};
inline constexpr Option<bool> no_mipmaps{"no-mipmaps", "", "Make a texture without mipmaps"};
inline constexpr Option<std::size_t> mipmap{.name = "mipmap",
                                            .unit = "NUMBER",
                                            .help = "The mipmap to export, counted from the largest",
                                            .range = {0, 16},
                                            .usual = "0"};

} // namespace troupe::oni::verbs::option
