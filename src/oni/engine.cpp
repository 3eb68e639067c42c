#include "oni/engine.hpp"

#include "core/bytes/bits.hpp"
#include "core/bytes/compare.hpp"
#include "oni/level/archive.hpp"
#include "oni/level/container.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/instances_xml.hpp"
#include "oni/package/package.hpp"
#include "oni/source/collada.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni {
namespace {

bool has_version(const File& file, std::string_view version) {
    constexpr std::size_t version_offset = 8;
    return has_at(file, version_offset, version);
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
         },
         &level_container},
        {xml_format, "OniSplit XML", {}, is_onisplit_xml},
        {collada_format, "COLLADA scene", {"dae"}, is_collada},
        {package_format, "Anniversary Edition package", {}, is_package},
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
        {Verb::convert, "edited/ -o level0_Addon.dat", "Pack a plug-in for the game"},
        {Verb::convert, "kick.bvh --retarget ONCCkonoko.oni --like TRAMKONCOMcomb_k.oni -o TRAMmy_kick.oni",
         "Make a move from motion capture"},
        {Verb::convert, "edited/ --game oni --to mod -o 24000MyMod", "Make a package for the Anniversary Edition"},
        {Verb::extract, "level0_Final.dat -o level0/", "Copy out a level's instances as .oni files"},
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
        .rows = verbs::rows(),
        .examples = own_examples(),
        .companions = verbs::companions,
    };
    return description;
}

} // namespace troupe::oni
