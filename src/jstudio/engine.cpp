#include "jstudio/engine.hpp"

#include "jstudio/player/origin.hpp"
#include "jstudio/verbs/verbs.hpp"

namespace troupe::jstudio {
namespace {

std::vector<Format> own_formats() {
    return {
        {"stb",
         "STB cutscene",
         {"stb"},
         [](const File& file) {
             return file.starts_with({"STB\0", 4});
         }},
        {"bmg", "BMG text", {"bmg"}, [](const File& file) { return file.starts_with("MESGbmg1"); }},
        {"rarc", "RARC archive", {"arc", "rarc"}, [](const File& file) { return file.starts_with("RARC"); }},
        {"yaz0", "Yaz0 file", {"szs", "yaz0"}, [](const File& file) { return file.starts_with("Yaz0"); }},
        {"demos", "Pikmin 2 scene list", {}, is_demo_list},
    };
}

std::vector<OptionSpec> own_options() {
    const std::vector<Verb> playing{Verb::play, Verb::convert};
    const std::vector<Verb> reading{Verb::info, Verb::check, Verb::play, Verb::convert};
    return {
        {"messages", "FILE", "Pikmin 2's text, such as mesRes_engUS.szs, to show and check a scene's messages",
         reading},
        {"hold",
         "N",
         "Close a text box after N held ticks; the default is 120, or time to read its text",
         {Verb::info, Verb::play, Verb::convert}},
        {"timeline", "", "Also list the ticks on which each step and curve of a cutscene acts", {Verb::info}},
        {"origin", "X,Y,Z[,YAW]", "Place the scene in the world, turned by YAW degrees", playing},
        {"demos", "FILE", "Place the scene as Pikmin 2's demos.txt does", playing},
        {"demo", "NAME", "The entry of demos.txt, by map, folder or FOLDER/MAP; the default follows the file's name",
         playing},
        {"clip-frames", "N", "The length of a clip that isn't in the archive, for animation modes", {Verb::play}},
        {"max-ticks", "N", "Stop a scene that hasn't ended after N ticks; the default is 36000", reading},
        {"with",
         "FILE",
         "Add geometry to a glTF export, to frame shots against, or a file to an archive",
         {Verb::convert},
         OptionSpec::Arity::many},
    };
}

std::vector<Example> own_examples() {
    return {
        {Verb::info, "demo.szs --messages mesRes_engUS.szs", "Read a cutscene as a script, with its dialogue"},
        {Verb::check, "demo.szs --messages mesRes_engUS.szs", "Find what would crash or stall a cutscene"},
        {Verb::play, "demo.szs --hold 60 -o camera.svg", "Plot a cutscene, with text boxes open for two seconds"},
        {Verb::play, "movie/s00_coursein/demo.szs --demos demos.txt --demo forest", "Play it where the game does"},
        {Verb::convert, "demo.szs -o demo.json", "Turn a cutscene into JSON to edit"},
        {Verb::convert, "demo.json --base demo.szs -o mod/demo.szs", "Put the edited cutscene back"},
        {Verb::convert, "shot.glb --base demo.szs -o mod/demo.szs", "Take a cutscene's camera from Blender"},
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
        .options = own_options(),
        .examples = own_examples(),
        .info = verbs::info,
        .check = verbs::check,
        .play = verbs::play,
        .convert = verbs::convert,
        .members = verbs::members,
        .put = verbs::put,
    };
    return description;
}

} // namespace troupe::jstudio
