#include "oni/engine.hpp"
#include "oni/level/instances_xml.hpp"

#include "core/bytes/bits.hpp"
#include "oni/level/archive.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni {
namespace {

bool has_version(const File& file, std::string_view version) {
    constexpr std::size_t version_offset = 8;
    const Bytes head = file.head(version_offset + version.size());
    return head.size() > version_offset && as_text(head).substr(version_offset) == version;
}

std::vector<Format> own_formats() {
    return {
        {oni_format,
         "Oni instance file",
         {"oni"},
         [](const File& file) { return has_version(file, header::oni_version); }},
        {level_format,
         "Oni level",
         {"dat"},
         [](const File& file) {
             return has_version(file, header::level_version) || has_version(file, header::swapped_version);
         }},
        {xml_format, "OniSplit XML", {}, is_onisplit_xml},
    };
}

std::vector<OptionSpec> own_options() {
    return {
        {"lod", "0-4", "A body's level of detail, from the coarsest; the default is 4", {Verb::convert}},
        {"no-animations", "", "Leave the animations out of a glTF file", {Verb::convert}},
        {"offset",
         "BONE=X,Y,Z",
         "Set a bone's translation in a TRBS or TRCM, in the game's units; may repeat",
         {Verb::convert},
         OptionSpec::Arity::many},
        {"layout", "pc|mac", "The layout of a level; the PC demo has the Mac's", {Verb::convert, Verb::put}},
        {"like", "FILE", "Give a new animation this TRAM's type, states and flags", {Verb::convert}},
        {"trac", "FILE", "Add the animations to this collection, and write that too", {Verb::convert}},
        {"weight",
         "NUMBER",
         "An added animation's weight in its collection; the default is 100",
         {Verb::convert, Verb::put}},
        {"measure", "FILE", "Measure animations' positions and attack extents again, on this TRBS", {Verb::convert}},
        {"pixel-format", "NAME", "For a texture: dxt1, bgra4444, bgr555, bgra5551, bgr or rgba", {Verb::convert}},
        {"no-mipmaps", "", "Make a texture without mipmaps", {Verb::convert}},
        {"mipmap", "NUMBER", "The mipmap that a texture's PNG shows; the default is 0, the largest", {Verb::convert}},
        {"overlay", "FILE", "Play this overlay TRAM on top of the animation", {Verb::play}},
    };
}

std::vector<Example> own_examples() {
    return {
        {Verb::info, "TRBSkonoko_body.oni", "Draw a body's bone tree"},
        {Verb::info, "level0_Final.dat", "List a level's instances"},
        {Verb::check, "mymod/", "Check a mod's files, alone and against each other"},
        {Verb::play, "TRBSkonoko_body.oni TRAMKONCOMcomb_p.oni -o punch.csv", "Every bone on every frame"},
        {Verb::convert, "ONCCkonoko.oni -o konoko.glb", "A character with all its animations, for Blender"},
        {Verb::convert, "konoko.glb --base original/ -o edited/", "Bring the edited actions back"},
        {Verb::convert, "edited/ -o level0_mymod.dat", "Pack a plug-in for the game"},
        {Verb::extract, "level0_Final.dat -o level0/", "A level's characters and textures as .oni files"},
        {Verb::put, "TRACkonoko.oni TRAMnew.oni -o TRACkonoko.oni", "Add a move to a collection"},
    };
}

} // namespace

const Engine& engine() {
    static const Engine description{
        .name = "oni",
        .title = "Oni",
        .games = {"oni"},
        .formats = own_formats(),
        .options = own_options(),
        .examples = own_examples(),
        .info = verbs::info,
        .check = verbs::check,
        .play = verbs::play,
        .convert = verbs::convert,
        .members = verbs::members,
        .put = verbs::put,
        .companions = verbs::companions,
    };
    return description;
}

} // namespace troupe::oni
