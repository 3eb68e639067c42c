#include "oni/level/instances_json.hpp"
#include "oni/verbs/options.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {

std::vector<Row> rows() {
    using namespace option;
    const Kinds files{oni_format, level_format, xml_format};
    const Kinds bases{oni_format, level_format, xml_format, a_folder};
    const Kinds outputs{"oni", "dat", "json", a_folder};
    return {
        {.verb = Verb::info,
         .does = "Describe an instance, or list a level",
         .from = files,
         .options = {option::select},
         .run = info},
        {.verb = Verb::check, .does = "Check instances and levels, alone and together", .from = files, .run = check},
        {.verb = Verb::play,
         .does = "Play an animation on a body",
         .from = files,
         .options = {option::select, overlay},
         .run = played<play>},
        {.verb = Verb::extract,
         .does = "Copy out a level's instances",
         .from = {level_format},
         .options = {option::select},
         .run = extract_instances},
        {.verb = Verb::put,
         .does = "Replace or add a level's instances",
         .from = {level_format},
         .with = {anything},
         .options = {as, layout},
         .run = put_in_level},
        {.verb = Verb::put,
         .does = "Add animations to a collection, a TRAC",
         .from = {oni_format, xml_format},
         .with = {anything},
         .to = {"oni", "json"},
         .options = {as, weight},
         .run = put_in_collection},

        {.verb = Verb::convert,
         .does = "Convert a whole level",
         .from = {level_format},
         .with = files,
         .count = Count::one,
         .to = {"dat", "json"},
         .options = {layout},
         .when = is_whole_level,
         .run = convert_level},
        {.verb = Verb::convert,
         .does = "Export a character for Blender",
         .from = files,
         .to = {"glb", "gltf"},
         .options = {option::select, lod, no_animations},
         .run = export_gltf},
        {.verb = Verb::convert,
         .does = "Export textures",
         .from = files,
         .to = {"png"},
         .options = {option::select, mipmap},
         .run = export_pictures},
        {.verb = Verb::convert,
         .does = "Make bodies, animations and textures from Blender's files",
         .from = {"gltf", "png"},
         .with = files,
         .to = outputs,
         .base = bases,
         .options = {option::select, as, lod, like, tolerance, pixel_format, no_mipmaps, offset, measure, trac, weight,
                     layout},
         .is_meant = is_own_export,
         .run = convert_assets},
        {.verb = Verb::convert,
         .does = "Convert instances, or pack them as a plug-in",
         .from = files,
         .with = {"png"},
         .to = outputs,
         .base = bases,
         .options = {option::select, as, pixel_format, no_mipmaps, offset, measure, trac, weight, layout},
         .run = convert_assets},
    };
}

} // namespace troupe::oni::verbs
