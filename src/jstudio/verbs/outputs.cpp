#include "jstudio/verbs/outputs.hpp"

#include "core/paths.hpp"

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

} // namespace troupe::jstudio::verbs
