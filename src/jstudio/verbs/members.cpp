#include "core/bytes/pieces.hpp"
#include "core/paths.hpp"
#include "jstudio/verbs/inputs.hpp"
#include "jstudio/verbs/verbs.hpp"

namespace troupe::jstudio::verbs {

std::vector<Member> members(Job& /*job*/, const Input& archive) {
    const auto package = std::make_shared<const Package>(open_package(archive));
    if (!package->rarc && !package->yaz0) {
        fail("is no archive, so it has no members");
    }
    std::vector<Member> members;
    for (const Package::Part& part : package->parts()) {
        if (!package->rarc) {
            const std::string name =
                fmt::format("{}.{}", stem_of(archive.path()), part.format.empty() ? "bin" : part.format);
            return {{name, std::nullopt, {name}, File(name, package->bare)}};
        }
        const std::vector<std::string_view> path = split(part.name, '/');
        members.push_back(
            {part.name,
             package->rarc->entries[part.entry].id,
             {path.begin(), path.end()},
             lazy_file(part.name, [package, entry = part.entry] { return package->rarc->entries[entry].data; })});
    }
    return members;
}

} // namespace troupe::jstudio::verbs
