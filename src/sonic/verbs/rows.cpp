#include "job/extract.hpp"
#include "sonic/documents.hpp"
#include "sonic/executable/container.hpp"
#include "sonic/mod/dub_data.hpp"
#include "sonic/texture/archive.hpp"
#include "sonic/verbs/banks.hpp"
#include "sonic/verbs/dub/options.hpp"
#include "sonic/verbs/dub/verbs.hpp"
#include "sonic/verbs/options.hpp"
#include "sonic/verbs/subtitles/mods.hpp"
#include "sonic/verbs/textures.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {
namespace {

using namespace option;

const Kinds& head_formats() {
    static const Kinds formats{model_format, motion_format, program_format};
    return formats;
}

bool has_table_and_base(const Job& job) {
    return job.options.has(table) && job.base.has_value();
}

std::vector<Row> head_rows() {
    constexpr Verb verb = Verb::convert;
    const Kinds& heads = head_formats();
    return {
        {.verb = verb,
         .does = "Make a mod that replaces a head",
         .from = {model_format, motion_format, program_format, "gltf"},
         .count = Count::any,
         .to = {"mod", "ini"},
         .base = heads,
         .options = {character, tolerance},
         .run = write_mod},
        {.verb = verb,
         .does = "Take a head's shape keys from Blender",
         .from = {"gltf"},
         .with = heads,
         .count = Count::one,
         .to = {model_format, motion_format, "json"},
         .base = heads,
         .needs = {base},
         .options = {character, tolerance},
         .run = import_head},
        {.verb = verb,
         .does = "Export a head from the game's folder, with its textures",
         .from = {model_format, motion_format, program_format, cues_format, lines_format, dub_data_format},
         .with = {anything},
         .count = Count::any,
         .to = {"glb", "gltf"},
         .base = heads,
         .options = {character, expression, face, gameplay, table, option::select, mood, cast},
         .when = has_game_folder,
         .run = export_head},
        {.verb = verb,
         .does = "Export a head for Blender, with its expressions",
         .from = {model_format, motion_format, program_format, cues_format, lines_format, dub_data_format},
         .with = texture_kinds(),
         .count = Count::any,
         .to = {"glb", "gltf"},
         .base = heads,
         .options = {character, expression, face, gameplay, table, option::select, mood, cast},
         .run = export_head},
        {.verb = verb,
         .does = "Convert a model to or from JSON",
         .from = {model_format},
         .count = Count::one,
         .to = {"json", model_format},
         .base = heads,
         .run = convert_half},
        {.verb = verb,
         .does = "Convert a motion to or from JSON",
         .from = {motion_format},
         .count = Count::one,
         .to = {"json", motion_format},
         .base = heads,
         .run = convert_half},
        {.verb = verb,
         .does = "Take a head from the game",
         .from = {program_format},
         .count = Count::one,
         .to = {model_format, motion_format},
         .base = heads,
         .options = {character},
         .run = export_half},
    };
}

std::vector<Row> face_rows() {
    constexpr Verb verb = Verb::convert;
    const Kinds tables{table_format, program_format};
    return {
        {.verb = verb,
         .does = "Take the face table from the game",
         .from = {program_format},
         .count = Count::one,
         .to = {"json"},
         .run = list_program},
        {.verb = verb,
         .does = "Write a whole face table",
         .from = {table_format},
         .count = Count::one,
         .to = {"json"},
         .base = tables,
         .options = {table},
         .run = write_table},
        {.verb = verb,
         .does = "Make a patch list from an edited face table",
         .from = {table_format},
         .count = Count::one,
         .to = {"lst"},
         .base = tables,
         .options = {table},
         .run = write_patch},
        {.verb = verb,
         .does = "Write a cue sheet",
         .from = {cues_format},
         .count = Count::one,
         .to = {"h", "hpp", "json"},
         .options = {table},
         .run = convert_cues},
        {.verb = verb,
         .does = "Write the faces of voice lines",
         .from = {lines_format},
         .count = Count::one,
         .to = {"h", "hpp", "json", "csv"},
         .options = {option::select, table},
         .run = convert_lines},
        {.verb = verb,
         .does = "Write the face that the options name",
         .count = Count::none,
         .to = {"h", "hpp", "json"},
         .options = {face, gameplay, character, table},
         .when = has_typed_face,
         .run = convert_typed_face},
        {.verb = verb,
         .does = "Write the face table",
         .count = Count::none,
         .to = {"json"},
         .options = {face, table},
         .run = write_table},
        {.verb = verb,
         .does = "Make a patch list from the table of --table",
         .count = Count::none,
         .to = {"lst"},
         .base = tables,
         .options = {table},
         .when = has_table_and_base,
         .run = write_patch},
    };
}

} // namespace

std::vector<Row> rows() {
    const Kinds files{model_format, motion_format, program_format, source_format,
                      table_format, cues_format,   lines_format};
    Kinds heads_and_textures = head_formats();
    heads_and_textures.insert(heads_and_textures.end(), texture_kinds().begin(), texture_kinds().end());
    std::vector<Row> all{
        {.verb = Verb::info,
         .does = "Describe a head, a face string or the face table",
         .from = files,
         .count = Count::any,
         .options = {face, character, table},
         .run = info},
        {.verb = Verb::check,
         .does = "Check heads, face strings and a mod's sources",
         .from = files,
         .with = {"audio"},
         .count = Count::any,
         .options = {face, gameplay, character, table},
         .run = check},
        {.verb = Verb::info, .does = "Describe a dub's data file", .from = {dub_data_format}, .run = describe_dub_data},
        {.verb = Verb::check, .does = "Check a dub's data file", .from = {dub_data_format}, .run = check_dub_data},
        {.verb = Verb::play,
         .does = "Play a face",
         .from = {cues_format, lines_format, dub_data_format},
         .with = {table_format, program_format, model_format, motion_format, "audio"},
         .count = Count::any,
         .options = {face, gameplay, character, table, option::select, mood, cast, seed, ticks, state},
         .run = played<play>},
        {.verb = Verb::extract,
         .does = "Copy out the game's heads and face table",
         .from = {program_format},
         .options = {option::select},
         .run = extract<program_container>},
        {.verb = Verb::lipsync,
         .does = "Plan a face for each voice",
         .from = {"audio"},
         .with = head_formats(),
         .to = {"h", "hpp", "json", "csv", "svg"},
         .options = {character, mood, face, table, style, gain, gate},
         .run = plan_faces},
        {.verb = Verb::lipsync,
         .does = "Make a head speak, for Blender",
         .from = {"audio"},
         .with = heads_and_textures,
         .to = {"glb", "gltf"},
         .base = head_formats(),
         .options = {character, mood, face, table, style, gain, gate},
         .run = animate_head},
    };
    for (const std::vector<Row>& more :
         {head_rows(), face_rows(), texture_rows(), bank_rows(), mod_text_rows(), dub_rows()}) {
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

} // namespace troupe::sonic::verbs
