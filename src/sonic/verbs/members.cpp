#include "sonic/table.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic {

std::vector<Member> list_members(Job& /*job*/, const Input& program) {
    if (program.format != program_format) {
        fail("is no archive, so it has no members");
    }
    const auto memory = std::make_shared<const Executable>(program);
    std::vector<Member> members;
    const auto add = [&](const std::string& name, std::function<Bytes()> read) {
        members.push_back({.name = name, .path = {name}, .read = std::move(read)});
    };
    for (const Character character : heads_in(*memory)) {
        const std::string_view name = info_of(character).name;
        add(fmt::format("{}.{}", name, model_format), [=] { return write_model(read_head(*memory, character).model); });
        add(fmt::format("{}.{}", name, motion_format),
            [=] { return write_motion(read_head(*memory, character).motion); });
    }
    if (const std::optional<StoredTable> stored = find_face_table(*memory)) {
        add("face-table.json", [table = stored->table] { return write_json(to_json(table)); });
    }
    return members;
}

std::vector<File> find_companions(Job& job) {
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

} // namespace troupe::sonic
