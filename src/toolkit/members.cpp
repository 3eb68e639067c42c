#include "toolkit/members.hpp"

#include "core/paths.hpp"
#include "toolkit/catalogue.hpp"
#include "toolkit/identify.hpp"

#include <set>

namespace troupe::toolkit {
namespace {

std::vector<Member> members_of(Job& job, const Input& archive) {
    const Engine* engine = owner_of(archive.format);
    if (archive.format.empty()) {
        fail_unknown(archive);
    }
    if (engine == nullptr || engine->members == nullptr) {
        fail("{}: is no archive, so it has no members", archive.path());
    }
    return within(archive.path(), [&] { return engine->members(job, archive); });
}

/// Those that match exactly, or else those that match in another letter case or by ID.
std::vector<const Member*> members_named(const std::vector<Member>& members, std::string_view name) {
    const std::optional<std::uint32_t> id = parse_id(name);
    std::vector<const Member*> exact;
    std::vector<const Member*> loose;
    for (const Member& member : members) {
        const std::string path = joined(member.path, "/");
        if (member.name == name || path == name) {
            exact.push_back(&member);
        } else if (equal_ignoring_case(member.name, name) || equal_ignoring_case(path, name) ||
                   equal_ignoring_case(name_of_file(path), name) || (id && member.id == id)) {
            loose.push_back(&member);
        }
    }
    if (exact.empty() && loose.empty()) {
        throw Error(no_such("member", name, names_in(members)));
    }
    return exact.empty() ? loose : exact;
}

/// Gives every member a safe path, which doesn't depend on which others are selected.
std::vector<std::string> safe_paths(const std::vector<Member>& members) {
    std::vector<std::string> paths;
    std::set<std::string> folders;
    for (const Member& member : members) {
        std::string path;
        for (const std::string& part : member.path.empty() ? std::vector{member.name} : member.path) {
            folders.insert(path);
            path = join_path(path, safe_file_name(part));
        }
        paths.push_back(path);
    }
    UniquePaths unique;
    for (const std::string& folder : folders) {
        static_cast<void>(unique.claim(folder));
    }
    for (std::string& path : paths) {
        path = unique.claim(path);
    }
    return paths;
}

std::size_t extract_archive(Job& job, const Input& archive, const std::string& folder) {
    const std::vector<Member> members = members_of(job, archive);
    const std::vector<std::string> paths = safe_paths(members);
    std::set<const Member*> selected;
    for (const std::string& name : job.options.all("select")) {
        const auto named = within(archive.path(), [&] { return members_named(members, name); });
        selected.insert(named.begin(), named.end());
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        job.progress("Extracting", i, members.size());
        if (selected.empty() || selected.count(&members[i]) > 0) {
            job.write(join_path(folder, paths[i]), within(archive.path(), [&] { return members[i].file.read(); }));
        }
    }
    return selected.empty() ? members.size() : selected.size();
}

} // namespace

Bytes read_member(const Input& archive, std::string_view name, const FileStore& files) {
    const Request request{.verb = Verb::extract, .inputs = {archive.path()}};
    Report report;
    Job job{.request = request, .files = files, .report = report, .identify = identify, .inputs = {archive}};
    const std::vector<Member> members = members_of(job, archive);
    return within(archive.path(), [&] { return members_named(members, name).front()->file.read(); });
}

void extract(Job& job) {
    std::vector<Input> archives;
    std::copy_if(job.inputs.begin(), job.inputs.end(), std::back_inserter(archives),
                 [](const Input& input) { return input.in_folder.empty(); });
    if (archives.size() < job.request.inputs.size()) {
        fail_usage("extract takes archives, not a folder");
    }
    UniquePaths folders;
    for (const Input& archive : archives) {
        const std::string own_folder = folders.claim(safe_file_name(name_of_file(archive.path())));
        const std::string folder = archives.size() > 1 ? join_path(job.request.output, own_folder) : job.request.output;
        job.report.text += fmt::format("{}: {}\n", printable(archive.path()),
                                       counted(extract_archive(job, archive, folder), "member"));
    }
}

} // namespace troupe::toolkit
