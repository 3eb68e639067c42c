#include "job/extract.hpp"

#include "core/paths.hpp"

#include <set>

namespace troupe {
namespace {

std::string folder_for(const Request& request, const Input& archive) {
    UniquePaths folders;
    std::string own;
    for (std::size_t i = 0; i <= archive.argument; ++i) {
        own = folders.claim(safe_file_name(name_of_file(request.inputs[i])));
    }
    return request.inputs.size() > 1 ? join_path(request.output, own) : request.output;
}

} // namespace

void extract_members(Job& job, const Input& archive, std::vector<Member> members) {
    Directory directory(std::move(members));
    const std::string folder = folder_for(job.request, archive);
    std::set<std::size_t> selected;
    for (const std::string& name : job.options.all(option::select)) {
        const std::vector<std::size_t> named = directory.named(name);
        if (named.empty()) {
            fail("{}: {}", archive.path(), no_such("member", name, names_in(directory.members)));
        }
        selected.insert(named.begin(), named.end());
    }
    const std::size_t count = directory.members.size();
    for (std::size_t i = 0; i < count; ++i) {
        job.progress("Extracting", i, count);
        if (selected.empty() || selected.contains(i)) {
            // A member that is made on demand keeps its bytes, so it is let go at once.
            const File member = std::move(directory.members[i].file);
            within(archive.path(), [&] { job.write(join_path(folder, directory.paths[i]), member); });
        }
    }
    job.report.text += fmt::format("{}: {}\n", printable(archive.path()),
                                   counted(selected.empty() ? count : selected.size(), "member"));
}

} // namespace troupe
