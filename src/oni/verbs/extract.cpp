#include "job/extract.hpp"
#include "oni/level/container.hpp"
#include "oni/level/linking.hpp"
#include "oni/rules.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {
namespace {

std::vector<Member> members_to_extract(Job& job, const Input& archive) {
    const auto level = std::make_shared<const Archive>(archive, job.files);
    // What is asked for by name is refused by name, when it is read.
    const bool takes_all = !job.options.has(option::select);
    const bool has_unknown =
        takes_all && std::any_of(level->descriptors.begin(), level->descriptors.end(),
                                 [](const Descriptor& each) { return find_template(each.head.tag) == nullptr; });
    std::map<std::string, std::size_t> skipped;
    std::vector<Member> members = members_of(level, [&](std::size_t index) {
        const InstanceFile file = has_unknown ? unpack(*level, index, false) : InstanceFile();
        const Instance* unknown = first_unmovable(file);
        if (unknown != nullptr) {
            ++skipped[unknown->tag];
        }
        return unknown == nullptr;
    });
    for (const auto& [tag, count] : skipped) {
        job.report.findings.push_back(
            rules::unknown_type.in({archive.path()}, "{} left out, because Oni has no type {}",
                                   counted(count, "instance is", "instances are"), printable(tag)));
    }
    if (const std::vector<std::size_t> lost = takes_all ? unreached(*level) : std::vector<std::size_t>();
        !lost.empty()) {
        job.report.findings.push_back(rules::unreached_instances.in(
            {archive.path()}, "{} left out, such as {}, because nothing links to them and they have no name",
            counted(lost.size(), "instance is", "instances are"), label_of(level->descriptors[lost[0]].head, lost[0])));
    }
    return members;
}

} // namespace

void extract_instances(Job& job) {
    for (const Input& archive : job.inputs) {
        extract_members(job, archive, within(archive.path(), [&] { return members_to_extract(job, archive); }));
    }
}

} // namespace troupe::oni::verbs
