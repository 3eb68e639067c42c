#include "job/extract.hpp"
#include "oni/level/container.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/linking.hpp"
#include "oni/verbs/options.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {
namespace {

/// A `.oni` has no table of checksums, so only the links of the instances with data need be known.
std::optional<std::string> obstacle(const Archive& level, std::size_t index) {
    if (const std::string& tag = level.descriptors[index].head.tag; find_described(tag) == nullptr) {
        return tag;
    }
    const InstanceFile file = unpack(level, index, false);
    const Instance* unknown = first_unmovable(file);
    return unknown == nullptr ? std::nullopt : std::optional(unknown->tag);
}

std::vector<Member> movable_members(Job& job, const Input& archive) {
    const auto level = std::make_shared<const Archive>(archive, job.files);
    // What is asked for by name is refused by name, when it is read.
    const bool takes_all = !job.options.has(option::select);
    std::vector<Member> list;
    std::map<std::string, std::size_t> skipped;
    for (std::size_t i = 0; i < level->descriptors.size(); ++i) {
        const Instance& head = level->descriptors[i].head;
        if (!head.is_named() || head.is_placeholder()) {
            continue;
        }
        if (const std::optional<std::string> tag = takes_all ? obstacle(*level, i) : std::nullopt) {
            ++skipped[*tag];
        } else {
            list.push_back(member_of(level, i));
        }
    }
    for (const auto& [tag, count] : skipped) {
        job.warn("level.unknown-type", {archive.path()},
                 fmt::format("{} left out, because troupe doesn't know the links inside a {}",
                             counted(count, "instance is", "instances are"), printable(tag)),
                 "OniSplit can extract those.");
    }
    return list;
}

} // namespace

void extract_instances(Job& job) {
    for (const Input& level : job.inputs) {
        extract_members(job, level, within(level.path(), [&] { return movable_members(job, level); }));
    }
}

} // namespace troupe::oni::verbs
