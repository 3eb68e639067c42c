#include "oni/body/character.hpp"
#include "oni/level/archive.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {

std::vector<File> companions(Job& job) {
    const Input& input = job.inputs.front();
    Library library(job, job.inputs);
    std::vector<const Entry*> roots = input.format == level_format
                                          ? library.given({"ONCC"})
                                          : library.given({"ONCC", "TRBS", "TRCM", "TRMA", "TRAC"});
    for (const Entry* body : library.given({"TRBS", "TRCM"})) {
        if (const Entry* textures = textures_for(library, *body)) {
            roots.push_back(textures);
        }
    }

    std::set<std::string> paths{input.path()};
    for (const Entry* root : roots) {
        for (const Instance& instance : gather_character(library, std::array{root}).instances) {
            if (const Entry* entry = instance.is_placeholder() ? nullptr : library.find(instance.name)) {
                paths.insert(entry->path);
            }
        }
    }

    std::vector<File> found;
    for (const std::string& path : paths) {
        const Input file = job.open(path);
        if (path != input.path()) {
            found.push_back(file);
        }
        for (const FileSlot slot : {raw_file, sep_file}) {
            if (const auto bulk = file.format == level_format ? find_bulk(file, job.files, slot) : std::nullopt) {
                found.push_back(*bulk);
            }
        }
    }
    return found;
}

} // namespace troupe::oni::verbs
