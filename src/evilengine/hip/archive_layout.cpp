// The rules of Heavy Iron's packer for where each asset goes.

#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "troupe/core/limits.hpp"

#include <numeric>

namespace troupe::evilengine {
namespace {

constexpr std::uint32_t transformed_on_load = 4;

std::size_t alignment_of(const Asset& asset, Platform platform) {
    constexpr std::size_t usual = 16;
    if (asset.type == "CSN ") { // The GameCube drops the low five bits of a cutscene's offset.
        return std::lcm<std::size_t, std::size_t>(asset.alignment > 0 ? asset.alignment : 1, 32);
    }
    if (asset.alignment > 0) {
        return static_cast<std::size_t>(asset.alignment);
    }
    // What is read straight from the disc needs a sector, even where an editor has cleared the field.
    const bool needs_sector = asset.type == "SNDS" || (asset.type == "SND " && platform != Platform::ps2) ||
                              (asset.type == "RANM" && platform == Platform::xbox);
    return needs_sector ? sector_bytes(platform) : usual;
}

/// Places one layer's assets from `start` on, and returns where the last of them ends.
std::uint64_t place_layer(Archive& archive, std::span<const std::size_t> members, std::uint64_t start) {
    std::uint64_t end = start;
    Asset* previous = nullptr;
    for (const std::size_t index : members) {
        Asset& asset = archive.assets[index];
        const std::uint64_t offset = previous == nullptr ? end : round_up(end, alignment_of(asset, archive.platform));
        check_limit(offset + asset.data.size(), limits::file_bytes, "bytes of archive");
        if (previous != nullptr) {
            previous->plus = static_cast<std::uint32_t>(offset - end);
        }
        asset.offset = static_cast<std::uint32_t>(offset);
        asset.plus = 0;
        end = offset + asset.data.size();
        previous = &asset;
    }
    return end;
}

/// Overwrites the words with which a block opens. Its length stays, since the offsets depend on it.
void set_words(Block* block, std::initializer_list<std::uint64_t> words) {
    ByteWriter out(Endian::big);
    for (const std::uint64_t word : words) {
        out.u32(static_cast<std::uint32_t>(word));
    }
    const Bytes bytes = out.finish();
    if (block != nullptr) {
        std::copy_n(bytes.begin(), std::min(bytes.size(), block->fields.size()), block->fields.begin());
    }
}

void update_counts(Archive& archive, std::uint64_t largest_layer) {
    std::uint64_t largest = 0;
    std::uint64_t largest_transformed = 0;
    for (const Asset& asset : archive.assets) {
        largest = std::max(largest, asset.data.size());
        if ((asset.flags & transformed_on_load) != 0) {
            largest_transformed = std::max(largest_transformed, asset.data.size());
        }
    }
    set_words(find_block(archive.blocks, "PACK", "PCNT"),
              {archive.assets.size(), archive.layers.size(), largest, largest_layer, largest_transformed});
}

} // namespace

std::map<AssetId, std::size_t> index_assets(const Archive& archive) {
    std::map<AssetId, std::size_t> indices;
    for (std::size_t i = 0; i < archive.assets.size(); ++i) {
        indices.emplace(archive.assets[i].id, i);
    }
    return indices;
}

std::vector<std::vector<std::size_t>> assets_by_layer(const Archive& archive) {
    const std::map<AssetId, std::size_t> indices = index_assets(archive);
    std::vector<bool> listed(archive.assets.size());
    std::vector<std::vector<std::size_t>> layers;
    for (const Layer& layer : archive.layers) {
        std::vector<std::size_t>& members = layers.emplace_back();
        for (const AssetId id : layer.assets) {
            if (const auto found = indices.find(id); found != indices.end() && !listed[found->second]) {
                listed[found->second] = true;
                members.push_back(found->second);
            }
        }
    }
    std::vector<std::size_t>& unlisted = layers.emplace_back();
    for (std::size_t i = 0; i < listed.size(); ++i) {
        if (!listed[i]) {
            unlisted.push_back(i);
        }
    }
    return layers;
}

std::vector<const Asset*> assets_of_type(const Archive& archive, std::string_view type) {
    std::vector<const Asset*> assets;
    for (const Asset& asset : archive.assets) {
        if (asset.type == type) {
            assets.push_back(&asset);
        }
    }
    if (assets.size() <= 1) {
        return assets; // As with most sound and JAW tables, there is no order to work out.
    }
    assets.clear();
    for (const std::vector<std::size_t>& members : assets_by_layer(archive)) {
        for (const std::size_t index : members) {
            if (archive.assets[index].type == type) {
                assets.push_back(&archive.assets[index]);
            }
        }
    }
    return assets;
}

void lay_out(Archive& archive) {
    archive.layout.reset();
    Block* data = find_block(archive.blocks, "STRM", "DPAK");
    if (data != nullptr) {
        data->fields.resize(sizeof(std::uint32_t));
    }
    const std::size_t sector = sector_bytes(archive.platform);
    const std::uint64_t start = data_area_start(archive);
    std::uint64_t next = round_up(start, sector);
    set_words(data, {next - start});

    std::uint64_t largest_layer = 0;
    for (const std::vector<std::size_t>& members : assets_by_layer(archive)) {
        const std::uint64_t end = place_layer(archive, members, next);
        largest_layer = std::max(largest_layer, end - next);
        next = round_up(end, sector);
    }
    update_counts(archive, largest_layer);
    archive.layout = DataArea{static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(next)};
}

void repack(Archive& archive) {
    std::stable_sort(archive.assets.begin(), archive.assets.end(),
                     [](const Asset& a, const Asset& b) { return a.id < b.id; });
    for (Asset& asset : archive.assets) {
        asset.checksum = has_checksum(asset) ? asset_checksum(asset.data.read()) : 0;
    }
    lay_out(archive);
}

} // namespace troupe::evilengine
