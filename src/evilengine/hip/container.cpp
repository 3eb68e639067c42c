#include "evilengine/hip/container.hpp"

#include "core/text/names.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/hip/asset_names.hpp"

namespace troupe::evilengine {
namespace {

std::vector<Member> list_assets(const File& file, const FileStore& /*files*/) {
    const Archive archive = read_archive(file);
    const AssetNames names = names_of(archive);
    std::vector<Member> members;
    for (const Asset& asset : archive.assets) {
        members.push_back({label_of(asset), asset.id, {names.file_name(asset.id)}, asset.data});
    }
    return members;
}

std::vector<File> rebuild_with_assets(const File& file, std::span<const Change> changes, const FileStore& /*files*/) {
    Archive archive = read_archive(file);
    for (const Change& change : changes) {
        if (change.member == nullptr) {
            fail("there is no asset {} to replace, and a new one needs a type. Add it with `troupe put`{}",
                 in_quotes(change.path), did_you_mean(change.path, names_of(archive).labels()));
        }
        replace_asset(archive, change.member->id.value(), change.content.read());
    }
    return {File(file.path(), write_archive(archive))};
}

} // namespace

const Container hip_container{list_assets, rebuild_with_assets};

} // namespace troupe::evilengine
