#include "jstudio/verbs/writing/outputs.hpp"

#include "core/paths.hpp"
#include "jstudio/rules.hpp"

namespace troupe::jstudio::verbs {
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

/// The game loads a clip or a model by its place, whatever is there.
void warn_of_wrong_kind(Job& job, const Input& file, const std::string& path) {
    constexpr auto signatures = std::to_array<Named<std::string_view>>({{"J3D1bck1", "bck"}, {"J3D2bmd", "bmd"}});
    const auto* kind = find_named(signatures, extension_of(path));
    if (kind != nullptr && !file.starts_with(kind->value) && !file.starts_with("Yaz0") && !file.starts_with("Yay0")) {
        job.add_findings(
            {rules::wrong_kind.at("", "it is stored as {}, but it is not a .{} file", in_quotes(path), kind->name)},
            file.path());
    }
}

} // namespace

std::size_t put_member(Job& job, Package& package, const Input& file, const std::optional<std::string>& as) {
    const std::string path = path_for(package, file, as);
    const std::size_t before = package.rarc->entries.size();
    const std::size_t entry = within(file.path(), [&] { return put_file(*package.rarc, path, file.read()); });
    const bool added = package.rarc->entries.size() > before;
    job.report.text += fmt::format("{} {} as entry {}\n", added ? "added" : "replaced", printable(path), entry);
    job.report.json["members"].push_back({{"name", path}, {"entry", entry}, {"added", added}});
    warn_of_wrong_kind(job, file, path);
    return entry;
}

void check_members(Job& job, const Package& package, const std::map<std::size_t, std::string>& sources,
                   Setting setting) {
    setting.resources = resources_of(*package.rarc);
    for (const Package::Part& part : package.parts()) {
        const auto source = sources.find(part.entry);
        if (source == sources.end() || part.format.empty()) {
            continue;
        }
        Findings findings = within(source->second, [&] {
            const Bytes bytes = package.read(part);
            return part.format == "stb" ? jstudio::check(read_stb(bytes), setting) : jstudio::check(read_bmg(bytes));
        });
        job.warn_of(std::move(findings), source->second);
    }
}

void warn_of_lost_members(Job& job, const Package& package) {
    const std::string& output = job.request.output;
    const std::optional<File> old = extension_of(output) == job.target ? job.files.find(output) : std::nullopt;
    std::vector<Package::Part> lost;
    try {
        lost = old ? Package(old->read()).parts() : lost;
    } catch (const Error&) {
        return; // It is no archive, and its backup is enough.
    }
    const std::vector<Package::Part> kept = package.parts();
    std::erase_if(
        lost, [&](const Package::Part& part) { return part.name.empty() || find_named(kept, part.name) != nullptr; });
    if (!lost.empty()) {
        job.add_findings({rules::left_out.at("", "the new archive lacks {} of the one that it replaces, such as {}",
                                             counted(lost.size(), "file"), in_quotes(lost.front().name))},
                         output);
    }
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

} // namespace troupe::jstudio::verbs
