#include "sonic/executable/container.hpp"

#include "core/bytes/pieces.hpp"
#include "sonic/documents.hpp"
#include "sonic/executable/executable.hpp"
#include "sonic/face/table.hpp"

namespace troupe::sonic {
namespace {

std::vector<Member> list_heads(const File& program, const FileStore& /*files*/) {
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

} // namespace

const troupe::Container program_container{list_heads};

} // namespace troupe::sonic
