#include "job/extract.hpp"
#include "jstudio/archive/container.hpp"
#include "jstudio/verbs/options.hpp"
#include "jstudio/verbs/verbs.hpp"

namespace troupe::jstudio::verbs {

std::vector<Row> rows() {
    using namespace option;
    const Kinds archives{"rarc", "yaz0"};
    const Kinds scenes{"stb", "rarc", "yaz0"};
    const Kinds documents{"stb", "bmg", "rarc", "yaz0"};
    const Kinds everything{"stb", "bmg", "rarc", "yaz0", "demos"};
    const Kinds archive_names{"szs", "arc", "rarc", "yaz0", anything};

    const std::vector<AnyOption> storing{option::select, as, with, messages, hold, max_ticks};
    const std::vector<AnyOption> exporting{option::select, as, with, messages, hold, max_ticks, origin, demos, demo};
    std::vector<AnyOption> importing = exporting;
    importing.emplace_back(tolerance);

    return {
        {.verb = Verb::info,
         .does = "Read a cutscene as a script, or list a text or an archive",
         .from = everything,
         .options = {option::select, messages, hold, timeline, max_ticks},
         .run = info},
        {.verb = Verb::check,
         .does = "Check cutscenes, texts and archives",
         .from = everything,
         .options = {option::select, messages, max_ticks},
         .run = check},
        {.verb = Verb::play,
         .does = "Play a cutscene",
         .from = scenes,
         .with = {"demos"},
         .options = {option::select, messages, hold, max_ticks, clip_frames, origin, demos, demo},
         .run = played<play>},
        {.verb = Verb::extract,
         .does = "Copy out an archive's files",
         .from = archives,
         .options = {option::select},
         .run = extract<package_container>},
        {.verb = Verb::put,
         .does = "Replace or add an archive's files",
         .from = archives,
         .with = {anything},
         .options = {as},
         .run = put},

        {.verb = Verb::convert,
         .does = "Export a cutscene for Blender",
         .from = scenes,
         .with = {"demos"},
         .to = {"glb", "gltf"},
         .base = scenes,
         .options = exporting,
         .run = convert_to_scene},
        {.verb = Verb::convert,
         .does = "Put a cutscene or a text into an archive",
         .from = documents,
         .with = {"demos"},
         .to = archive_names,
         .base = documents,
         .options = storing,
         .when = writes_archive,
         .run = convert_to_archive},
        {.verb = Verb::convert,
         .does = "Convert a cutscene or a text to or from JSON",
         .from = documents,
         .with = {"demos"},
         .to = {"json", "stb", "bmg"},
         .base = documents,
         .options = storing,
         .run = convert_to_document},
        {.verb = Verb::convert,
         .does = "Take a cutscene from Blender into an archive",
         .from = {"gltf"},
         .with = {"demos"},
         .to = archive_names,
         .base = scenes,
         .options = importing,
         .when = writes_archive,
         .run = convert_to_archive},
        {.verb = Verb::convert,
         .does = "Take a cutscene from Blender",
         .from = {"gltf"},
         .with = {"demos"},
         .to = {"stb", "json"},
         .base = scenes,
         .options = importing,
         .run = convert_to_document},
        {.verb = Verb::convert,
         .does = "Show how the game would play a scene from Blender",
         .from = {"gltf"},
         .with = {"demos"},
         .to = {"glb", "gltf"},
         .base = scenes,
         .options = importing,
         .run = convert_to_scene},
    };
}

} // namespace troupe::jstudio::verbs
