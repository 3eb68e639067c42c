#include "oni/level/container.hpp"

#include "core/bytes/pieces.hpp"
#include "core/paths.hpp"
#include "oni/level/library.hpp"
#include "oni/level/linking.hpp"

namespace troupe::oni {
namespace {

bool is_member(const Instance& head) {
    return head.is_named() && !head.is_placeholder();
}

std::vector<Member> list_instances(const File& file, const FileStore& files) {
    const auto level = std::make_shared<const Archive>(file, files);
    std::vector<Member> members;
    for (std::size_t i = 0; i < level->descriptors.size(); ++i) {
        if (is_member(level->descriptors[i].head)) {
            members.push_back(member_of(level, i));
        }
    }
    return members;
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
    FileSet bytes = write_instances(level_with(Archive(file, files).load_all(), members));
    std::vector<File> written{File(file.path(), std::move(bytes[main_file]))};
    for (const auto& [slot, extension] : {std::pair(raw_file, "raw"), std::pair(sep_file, "sep")}) {
        if (!bytes.at(slot).empty()) {
            const std::optional<File> old = find_bulk(file, files, slot);
            written.emplace_back(old ? old->path() : with_extension(file.path(), extension), std::move(bytes.at(slot)));
        }
    }
    return written;
}

} // namespace

const troupe::Container level_container{list_instances, rebuild_with_instances};

Member member_of(const std::shared_ptr<const Archive>& level, std::size_t index) {
    const std::string& name = level->descriptors[index].head.name;
    return {name, std::nullopt, {escape_name(name) + ".oni"}, lazy_file(name, [level, index] {
                return write_instances(unpack(*level, index))[main_file];
            })};
}

InstanceFile level_with(const InstanceFile& level, std::span<const InstanceFile> members) {
    std::vector<InstanceFile> files;
    for (const InstanceFile& member : members) {
        files.push_back(unpack(member, 0));
    }
    std::size_t unchanged = 0;
    for (std::size_t i = 0; i < level.instances.size(); ++i) {
        if (is_member(level.instances[i])) {
            InstanceFile old = unpack(level, i);
            unchanged += static_cast<std::size_t>(std::count(files.begin(), files.begin() + std::ssize(members), old));
            files.push_back(std::move(old));
        }
    }
    if (unchanged == members.size()) {
        return level;
    }
    // The namesakes go before the level is joined, or their unnamed parts would stay behind.
    std::set<std::string> names;
    std::erase_if(files, [&](const InstanceFile& file) { return !names.insert(file.instances[0].name).second; });

    InstanceFile result = join(files);
    result.container = level.container;
    result.layout = level.layout;
    result.level_id = level.level_id;
    return result;
}

} // namespace troupe::oni
