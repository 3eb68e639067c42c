#pragma once

#include "job/options.hpp"
#include "troupe/jstudio/play.hpp"

/// The options of JStudio's jobs.
namespace troupe::jstudio::verbs::option {

using namespace troupe::option;

inline constexpr Option<std::string> messages{
    .name = "messages",
    .unit = "FILE",
    .help = "Pikmin 2's text, such as mesRes_engUS.szs, or its folder. To check several languages, give each",
    .arity = Arity::many};
inline constexpr Option<std::uint32_t> hold{
    .name = "hold",
    .unit = "N",
    .help = "Close a text box after N ticks. The default is 120, or the time to read its text",
    .range = {0, 1e6}};
inline constexpr Option<bool> timeline{"timeline", "", "Also list the ticks on which each step and curve acts"};
inline constexpr Option<float> clip_frames{
    .name = "clip-frames", .unit = "N", .help = "The length of a clip that isn't in the archive", .range = {0, 1e6}};
inline constexpr Option<std::size_t> max_ticks{.name = "max-ticks",
                                               .unit = "N",
                                               .help = "Stop a scene that hasn't ended after N ticks",
                                               .range = {1, 1e6},
                                               .usual = "36000"};

[[nodiscard]] Origin parse_origin(std::string_view text);
inline constexpr Option<Origin> origin{.name = "origin",
                                       .unit = "X,Y,Z[,YAW]",
                                       .help = "Place the scene in the world, turned by YAW degrees",
                                       .parse = parse_origin};
inline constexpr Option<std::string> demos{"demos", "FILE", "Place the scene where Pikmin 2's demos.txt does"};
inline constexpr Option<std::string> demo{
    "demo", "NAME", "The entry of demos.txt: a map, a folder or FOLDER/MAP. The default follows the file's name"};

inline constexpr Option<std::string> stage{"stage", "PATH",
                                           "Pikmin 2's folder or disc image, for the scene's map and cast"};

enum class StagePart { map, ground, cast, poses };
inline constexpr auto stage_parts = std::to_array<Named<StagePart>>(
    {{StagePart::map, "map"}, {StagePart::ground, "ground"}, {StagePart::cast, "cast"}, {StagePart::poses, "poses"}});
inline constexpr Option<StagePart> only{
    .name = "only",
    .unit = "PART",
    .help =
        "With --stage, export only the map, the ground, the cast, or its poses without models. You can give several",
    .arity = Arity::many,
    .parse = one_of<stage_parts>};

inline constexpr Option<std::string> add{"add", "NAME", "Add a scene with this name to the game that --stage names"};
inline constexpr Option<std::string> trigger{"trigger", "SCENE",
                                             "The game's scene that the new one takes over, such as s00_coursein"};

inline constexpr Option<std::string> with{
    .name = "with",
    .unit = "FILE",
    .help = "A model to add to a glTF scene, or a file to add to an archive. You can give several",
    .arity = Arity::many};
inline constexpr Option<double> tolerance{.name = "tolerance",
                                          .unit = "UNITS",
                                          .help = "How far a new curve may be from the one in the glTF file",
                                          .range = {1e-6, 1e6},
                                          .usual = "0.05"};

} // namespace troupe::jstudio::verbs::option
