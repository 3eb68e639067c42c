#include "jstudio/engine.hpp"

#include "core/paths.hpp"
#include "jstudio/archive/container.hpp"
#include "jstudio/j3d/sections.hpp"
#include "jstudio/pikmin2/demos.hpp"
#include "jstudio/pikmin2/stage/courses.hpp"
#include "jstudio/verbs/verbs.hpp"

namespace troupe::jstudio {
namespace {

/// It has no signature, but its name and its first byte say enough.
bool is_bti(const File& file) {
    constexpr std::uint8_t last_pixel_format = 14;
    return extension_of(file.path()) == "bti" && file.size() > 0 && file.head(1).front() <= last_pixel_format;
}

template <j3d::FileKind kind> bool is_j3d(const File& file) {
    return j3d::kind_of(file.head(j3d::header_size), "") == kind;
}

std::vector<Format> own_formats() {
    return {
        {"stb",
         "STB cutscene",
         {"stb"},
         [](const File& file) {
             return file.starts_with({"STB\0", 4});
         }},
        {"bmg", "BMG text", {"bmg"}, [](const File& file) { return file.starts_with("MESGbmg1"); }},
        {"rarc",
         "RARC archive",
         {"arc", "rarc"},
         [](const File& file) { return file.starts_with("RARC"); },
         &package_container},
        {"yaz0",
         "Yaz0 file",
         {"szs", "yaz0"},
         [](const File& file) { return file.starts_with("Yaz0"); },
         &package_container},
        {"demos", "Pikmin 2 scene list", {}, is_demo_list},
        {"stages", "Pikmin 2 course list", {}, pikmin2::is_course_list},
        {"generators", "Pikmin 2 object list", {}, pikmin2::is_object_list},
        {"bmd", "J3D model", {"bmd", "bdl"}, is_j3d<j3d::FileKind::model>},
        {"bck", "J3D clip", {"bck", "bca"}, is_j3d<j3d::FileKind::clip>},
        {"bti", "BTI texture", {"bti"}, is_bti},
    };
}

std::vector<Example> own_examples() {
    return {
        {Verb::info, "demo.szs --messages mesRes_engUS.szs", "Read a cutscene as a script, with its dialogue"},
        {Verb::check, "demo.szs --messages mesRes_engUS.szs", "Find what would crash or stop a cutscene"},
        {Verb::play, "demo.szs --hold 60 -o camera.svg", "Plot a cutscene, with text boxes open for two seconds"},
        {Verb::play, "movie/s00_coursein/demo.szs --demos demos.txt --demo forest", "Play it where the game does"},
        {Verb::convert, "demo.szs -o demo.json", "Turn a cutscene into JSON to edit"},
        {Verb::convert, "demo.json --base demo.szs -o mod/demo.szs", "Put the edited cutscene back"},
        {Verb::convert, "shot.glb --base demo.szs -o mod/demo.szs", "Take a cutscene's camera from Blender"},
        {Verb::convert, "demo.szs --stage game --demo forest -o shot.glb", "Export a cutscene with its map and cast"},
        {Verb::convert, "--stage game --add mine --trigger s00_coursein -o mod",
         "Add a scene that takes over the landing"},
        {Verb::convert, "enemy.bmd attack.bca -o enemy.glb", "Export a J3D model with a clip"},
        {Verb::extract, "demo.szs -o demo", "Unpack a cutscene's archive"},
        {Verb::put, "demo.szs wave.bck -o mod/demo.szs", "Add a clip after the archive's other files"},
    };
}

} // namespace

const Engine& engine() {
    static const Engine description{
        .name = "jstudio",
        .title = "JStudio",
        .games = {"pikmin2", "windwaker", "twilightprincess", "p2", "ww", "tp"},
        .formats = own_formats(),
        .rows = verbs::rows(),
        .examples = own_examples(),
    };
    return description;
}

} // namespace troupe::jstudio
