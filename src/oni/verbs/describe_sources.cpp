#include "core/bytes/zip.hpp"
#include "core/paths.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/package/package.hpp"
#include "oni/source/collada.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {
namespace {

void describe_package(Job& job, const Input& input) {
    std::string text = "Anniversary Edition package\n";
    Json settings = Json::object();
    for (const File& file : is_zip(input) ? read_zip(input) : std::vector<File>{input}) {
        for (const auto& [key, value] :
             equal_ignoring_case(name_of_file(file.path()), mod_info_name) ? read_mod_info(file) : ModInfo()) {
            text += fmt::format("  {}: {}\n", printable(key), printable(value));
            settings[key] = value;
        }
    }
    job.describe(input, text, {{"settings", settings}});
}

void describe_collada(Job& job, const Input& input) {
    const scene::Scene scene = read_collada(input);
    const float seconds = scene.clips.empty() ? 0 : scene::end_time(scene.clips.front());
    job.describe(input,
                 fmt::format("COLLADA scene, {}, {}, {:.2f} s", counted(scene.nodes.size(), "node"),
                             counted(scene.meshes.size(), "mesh", "meshes"), seconds),
                 {{"nodes", names_in(scene.nodes)}, {"seconds", seconds}});
}

} // namespace

void describe_sources(Job& job) {
    for (const Input& input : job.inputs) {
        (input.format == package_format ? describe_package : describe_collada)(job, input);
    }
}

} // namespace troupe::oni::verbs
