#include "oni/level/container.hpp"

#include "core/bytes/pieces.hpp"
#include "oni/level/library.hpp"
#include "oni/level/linking.hpp"

namespace troupe::oni {
namespace {

std::vector<Member> list_instances(const File& file, const FileStore& files) {
    return members_of(std::make_shared<const Archive>(file, files), [](std::size_t) { return true; });
}

std::vector<File> rebuild_with_instances(const File& file, std::span<const Change> changes, const FileStore& files) {
    std::vector<InstanceFile> members;
    for (const Change& change : changes) {
        Asset asset{"", read_instances(change.content)};
        asset.name = change.member != nullptr ? change.member->name : asset_name(change.path, asset.subject());
        if (!asset.name.starts_with(asset.subject().tag)) {
            fail("a {} can't take the place of {}", printable(asset.subject().tag), printable(asset.name));
        }
        members.push_back(asset.renamed());
    }
    const Archive level(file, files);
    std::vector<File> written;
    for (const std::optional<File>& patched : patch_level(level, members, level.level_id())) {
        if (patched) {
            written.push_back(*patched);
        }
    }
    return written;
}

} // namespace

const troupe::Container level_container{list_instances, rebuild_with_instances};

std::vector<Member> members_of(const std::shared_ptr<const Archive>& level,
                               const std::function<bool(std::size_t)>& is_wanted) {
    std::vector<std::size_t> indices;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < level->descriptors.size(); ++i) {
        if (const Instance& head = level->descriptors[i].head;
            head.is_named() && !head.is_placeholder() && is_wanted(i)) {
            indices.push_back(i);
            names.push_back(head.name);
        }
    }
    const std::vector<std::string> stems = escape_names(names);
    std::vector<Member> members;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto read = [level, index = indices[i]] { return write_instances(unpack(*level, index))[main_file]; };
        members.push_back({names[i], std::nullopt, {stems[i] + ".oni"}, lazy_file(names[i], read)});
    }
    return members;
}

} // namespace troupe::oni
