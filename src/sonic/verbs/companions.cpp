#include "core/paths.hpp"
#include "sonic/texture/archive.hpp"
#include "sonic/texture/stock.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/textures.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {

/// A head's other half and its textures, a pack's pictures, or the voices that a cue sheet or a table of lines names.
std::vector<File> companions(Job& job) {
    const Input& input = job.inputs.front();
    std::vector<File> found;
    const auto add = [&](const auto& file) {
        if (file) {
            found.push_back(*file);
        }
    };
    if (input.format == model_format || input.format == motion_format) {
        add(partner_of(job, input));
        const std::vector<Input> archives = archives_near(job, input, stem_of(input.path()));
        found.insert(found.end(), archives.begin(), archives.end());
    } else if (input.format == program_format) {
        for (const Character character : heads_in(Executable(input))) {
            const std::vector<Input> archives = archives_near(job, input, archive_name_of(character));
            found.insert(found.end(), archives.begin(), archives.end());
        }
    } else if (input.format == pack_format) {
        for (const std::string& path : job.files.list(folder_of(input.path()), false)) {
            add(extension_of(path) == "png" || extension_of(path) == "dds" ? job.files.find(path) : std::nullopt);
        }
    } else if (input.format == cues_format) {
        for (const FaceCue& cue : load_cues(input).cues) {
            add(voice_beside(job, input, cue.voice));
        }
    } else if (input.format == lines_format) {
        for (const FaceLine& line : load_lines(input)) {
            add(voice_beside(job, input, line.name));
        }
    }
    return found;
}

} // namespace troupe::sonic::verbs
