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

inline constexpr Option<std::string> after{"after", "FILE", "Start with the blend from the end of this animation"};
inline constexpr Option<std::string> victim{.name = "victim",
                                            .unit = "FILE",
                                            .help =
                                                "Show the victim of a throw too, with this body or with the thrower's",
                                            .arity = Arity::optional};

inline constexpr Option<std::string> retarget{"retarget", "FILE", "Fit the clip to this body: a TRBS or an ONCC"};
inline constexpr Option<std::string> bones{
    "bones", "FILE", "A text file with lines like \"left_thigh = NAME\", for bones that troupe doesn't find"};
inline constexpr Option<double> start{
    .name = "start", .unit = "SECONDS", .help = "Leave out the clip before this time", .range = {0, 1e6}};
inline constexpr Option<double> end{
    .name = "end", .unit = "SECONDS", .help = "Leave out the clip after this time", .range = {0, 1e6}};
inline constexpr Option<bool> in_place{"in-place", "", "Keep the character where it stands"};
inline constexpr Option<float> turn{.name = "turn",
                                    .unit = "DEGREES",
                                    .help = "Turn the whole clip to the character's left",
                                    .range = {-360, 360},
                                    .usual = "0"};

inline constexpr Option<std::string> mod_name{"mod-name", "TEXT", "The name of the package that players see"};
inline constexpr Option<std::string> creator{"creator", "TEXT", "The authors of the package"};
inline constexpr Option<std::string> mod_version{"mod-version", "TEXT", "The version of the package"};
inline constexpr Option<std::string> readme{"readme", "TEXT", "What the package does"};
inline constexpr Option<std::uint32_t> level{
    .name = "level",
    .unit = "NUMBER",
    .help = "The level that the package changes. Characters and sounds always go in level 0",
    .range = {0, 127},
    .usual = "0"};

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
