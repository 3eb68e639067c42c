#include "evilengine/verbs/archives.hpp"
#include "evilengine/verbs/verbs.hpp"

namespace troupe::evilengine::verbs {

std::vector<Member> members(Job& job, const Input& input) {
    require_archive(input);
    const Archive archive = open_archive(job, input);
    const AssetNames names = names_of(archive);
    std::vector<Member> members;
    for (const Asset& asset : archive.assets) {
        members.push_back({label_of(asset), asset.id, {names.file_name(asset.id)}, asset.data});
    }
    return members;
}

} // namespace troupe::evilengine::verbs
