#include "evilengine/hip/asset_pool.hpp"

#include "core/text/text.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/hip/load_order.hpp"

#include <algorithm>

namespace troupe::evilengine {

Place PooledAsset::place() const {
    return {from->path, label_of(*asset)};
}

AssetPool::AssetPool(std::vector<const LoadedArchive*> archives) : archives_(std::move(archives)) {
    for (const LoadedArchive* loaded : archives_) {
        for (const Asset& asset : loaded->archive->assets) {
            assets_.try_emplace({asset.type, asset.id}, PooledAsset{&asset, loaded});
        }
    }
}

const PooledAsset* AssetPool::find(AssetId id, std::string_view type) const {
    const auto found = assets_.find({type, id});
    return found == assets_.end() ? nullptr : &found->second;
}

std::vector<const PooledAsset*> AssetPool::of_type(std::string_view type) const {
    std::multimap<std::string, const PooledAsset*> by_name;
    for (auto at = assets_.lower_bound({type, 0}); at != assets_.end() && at->first.first == type; ++at) {
        by_name.emplace(lower_case(at->second.asset->name), &at->second);
    }
    std::vector<const PooledAsset*> assets(by_name.size());
    std::transform(by_name.begin(), by_name.end(), assets.begin(), [](const auto& entry) { return entry.second; });
    return assets;
}

std::vector<const LoadedArchive*> loaded_with(std::string_view path, std::span<const LoadedArchive> archives) {
    const std::string level = level_of(path);
    std::vector<const LoadedArchive*> chosen;
    for (const LoadedArchive& loaded : archives) {
        if (is_boot(loaded.path) || level_of(loaded.path) == level) {
            chosen.push_back(&loaded);
        }
    }
    const auto rank = [&](const LoadedArchive* loaded) {
        return std::pair(is_translation(loaded->path), !loaded_together(path, loaded->path));
    };
    std::stable_sort(chosen.begin(), chosen.end(), [&](const LoadedArchive* a, const LoadedArchive* b) {
        return rank(a) != rank(b) ? rank(a) < rank(b) : loads_before(a->path, b->path);
    });
    return chosen;
}

} // namespace troupe::evilengine
