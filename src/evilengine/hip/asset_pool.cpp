#include "evilengine/hip/asset_pool.hpp"

#include "core/text/text.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/hip/load_order.hpp"

#include <algorithm>
#include <set>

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

LevelIndex::LevelIndex(std::span<const LoadedArchive> archives) {
    constexpr std::size_t most_namesakes = 32; // A game has a level's two archives in a few languages.
    for (const LoadedArchive& loaded : archives) {
        by_group_[load_group(loaded.path)].push_back(&loaded);
        if (auto& first = first_by_level_[level_of(loaded.path)]; first.size() < most_namesakes) {
            first.push_back(&loaded);
        }
    }
}

std::vector<const LoadedArchive*> LevelIndex::loaded_with(std::string_view path) const {
    std::set<const LoadedArchive*> found; // In the order in which they were given.
    const auto add = [&](const auto& index, const std::string& key) {
        if (const auto at = index.find(key); at != index.end()) {
            found.insert(at->second.begin(), at->second.end());
        }
    };
    add(by_group_, load_group(path));
    add(first_by_level_, level_of(path));
    add(first_by_level_, "boot");
    std::vector<const LoadedArchive*> chosen(found.begin(), found.end());
    const auto rank = [&](const LoadedArchive* loaded) {
        return std::pair(is_translation(loaded->path), !loaded_together(path, loaded->path));
    };
    std::stable_sort(chosen.begin(), chosen.end(), [&](const LoadedArchive* a, const LoadedArchive* b) {
        return rank(a) != rank(b) ? rank(a) < rank(b) : loads_before(a->path, b->path);
    });
    return chosen;
}

} // namespace troupe::evilengine
