#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {

/// A head's other half, or the voices that a cue sheet or a table of lines names.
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
