#include "jstudio/verbs/archive.hpp"

#include "core/paths.hpp"
#include "jstudio/verbs/verbs.hpp"

namespace troupe::jstudio {
namespace {

/// A file of a folder keeps its path below that. A lone file takes the place of the one member with its name.
std::string path_for(const Package& package, const Input& file, const std::optional<std::string>& as) {
    if (!as && !file.in_folder.empty()) {
        return file.in_folder;
    }
    const std::string name = as.value_or(name_of_file(file.path()));
    std::vector<std::string> matches;
    for (const Package::Part& part : package.parts()) {
        if (equal_ignoring_case(part.name, name)) {
            return part.name;
        }
        if (equal_ignoring_case(name_of_file(part.name), name) ||
            (as && parse_id(name) == package.rarc->entries[part.entry].id)) {
            matches.push_back(part.name);
        }
    }
    if (matches.size() > 1) {
        fail_usage("{} could replace {}; pick one with --as", file.path(), printable(joined(matches, " or ")));
    }
    return matches.empty() ? name : matches.front();
}

} // namespace

void put_member(Job& job, Package& package, const Input& file, const std::optional<std::string>& as) {
    const std::string path = path_for(package, file, as);
    const std::size_t before = package.rarc->entries.size();
    const std::size_t entry = within(file.path(), [&] { return put_file(*package.rarc, path, file.read()); });
    const bool added = package.rarc->entries.size() > before;
    job.report.text += fmt::format("{} {} as entry {}\n", added ? "added" : "replaced", printable(path), entry);
    job.report.json["members"].push_back({{"name", path}, {"entry", entry}, {"added", added}});
}

void write_package(Job& job, Package package, const Input* original) {
    const bool keeps_wrappers = original != nullptr && job.target == extension_of(original->path());
    if (!keeps_wrappers && (job.target == "szs" || job.target == "yaz0")) {
        package.yaz0 = package.yaz0.value_or(Yaz0{});
    } else if (!keeps_wrappers && (job.target == "arc" || job.target == "rarc")) {
        package.yaz0.reset();
    }
    Bytes bytes = package.write();
    if (original != nullptr) {
        // Other tools pack differently from Nintendo's. Where nothing inside has changed, their bytes stay.
        Bytes before = original->read();
        if (bytes != before && Package(before) == package) {
            bytes = std::move(before);
        }
    }
    job.write(std::move(bytes));
}

void warn_of_errors(Job& job, const Stb& stb, const Setting& setting, const std::string& member) {
    Findings findings = check(stb, setting);
    std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::error; });
    for (Finding& finding : findings) {
        finding.severity = Severity::warning;
    }
    job.add_findings(std::move(findings), job.request.output, member);
}

std::vector<Member> verbs::members(Job& /*job*/, const Input& archive) {
    const auto package = std::make_shared<const Package>(open_package(archive));
    if (!package->rarc && !package->yaz0) {
        fail("is no archive, so it has no members");
    }
    std::vector<Member> members;
    for (const Package::Part& part : package->parts()) {
        if (!package->rarc) {
            const std::string name =
                fmt::format("{}.{}", stem_of(archive.path()), part.format.empty() ? "bin" : part.format);
            return {{name, std::nullopt, {name}, [package] { return package->bare; }}};
        }
        const std::vector<std::string_view> path = split(part.name, '/');
        members.push_back({part.name,
                           package->rarc->entries[part.entry].id,
                           {path.begin(), path.end()},
                           [package, entry = part.entry] { return package->rarc->entries[entry].data; }});
    }
    return members;
}

void verbs::put(Job& job) {
    const Input& archive = job.inputs.front();
    const std::optional<std::string> as = job.options.text("as");
    if (as && job.inputs.size() != 2) {
        fail_usage("--as names the place of one file, but there are {}", job.inputs.size() - 1);
    }
    Package package = within(archive.path(), [&] { return open_package(archive); });
    if (!package.rarc) {
        fail("{}: holds no RARC archive to put files in", archive.path());
    }
    for (const Input& file : std::span(job.inputs).subspan(1)) {
        if (file.is_json && (file.format == "stb" || file.format == "bmg")) {
            fail_usage("put stores files as they are. For JSON, use: troupe convert {} --base {} -o OUT", file.path(),
                       archive.path());
        }
        put_member(job, package, file, as);
    }
    write_package(job, std::move(package), &archive);
}

} // namespace troupe::jstudio
