#include "toolkit/mouths/voices.hpp"

#include "core/paths.hpp"

namespace troupe::toolkit {

std::vector<std::string> paths_for_voices(const Job& job, std::string_view extension) {
    const std::string& output = job.request.output;
    const bool is_one = job.inputs.size() == 1 && job.inputs.front().in_folder.empty();
    const bool names_file = output.empty() || output == "-" || !extension_of(output).empty();
    if (!job.writes_folder() && (names_file || (is_one && !job.target.empty()))) {
        if (job.inputs.size() > 1) {
            fail_usage("a .{} file is for one recording, but there are {}; give -o FOLDER --to {}", extension,
                       job.inputs.size(), job.target);
        }
        return {output};
    }
    UniquePaths unique;
    std::vector<std::string> paths;
    for (const Input& voice : job.inputs) {
        const std::string name = voice.place();
        paths.push_back(join_path(output, unique.claim(with_extension(name, extension))));
    }
    return paths;
}

void warn_of_silence(Job& job, const Input& voice) {
    job.warn("lipsync.silent-voice", {voice.path()}, "no speech was heard, so the mouth stays at rest",
             "If the voice is only quiet, add --gate off.");
}

} // namespace troupe::toolkit
