#include "core/bytes/pieces.hpp"
#include "sonic/face/table.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {

std::vector<Member> members(Job& /*job*/, const Input& program) {
    if (program.format != program_format) {
        fail("is no archive, so it has no members");
    }
    const auto memory = std::make_shared<const Executable>(program);
    std::vector<Member> members;
    const auto add = [&](const std::string& name, std::function<Bytes()> read) {
        members.push_back({.name = name, .path = {name}, .file = lazy_file(name, std::move(read))});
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

} // namespace troupe::sonic::verbs
