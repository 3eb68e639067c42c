#pragma once

#include "troupe/evilengine/archive.hpp"

#include <map>

/// What the archive's own source files share.
namespace troupe::evilengine {

inline constexpr std::uint8_t archive_padding = 0x33;

/// Layers start at multiples of this.
[[nodiscard]] constexpr std::uint32_t sector_bytes(Platform platform) {
    return platform == Platform::gamecube ? 32 : 2048;
}

/// The first block with this tag, or null. `blocks` may be const or not.
template <class Blocks> [[nodiscard]] auto* find_block(Blocks& blocks, std::string_view tag) {
    decltype(blocks.data()) found = nullptr;
    for (auto& block : blocks) {
        found = found == nullptr && block.tag == tag ? &block : found;
    }
    return found;
}

template <class Blocks> [[nodiscard]] auto* find_block(Blocks& blocks, std::string_view parent, std::string_view tag) {
    auto* outer = find_block(blocks, parent);
    return outer == nullptr ? nullptr : find_block(outer->children, tag);
}

/// The checksum is stored in the `ADBG` block, so an asset without one has none to renew or to go stale.
[[nodiscard]] inline bool has_checksum(const Asset& asset) {
    return find_block(asset.blocks, "ADBG") != nullptr;
}

/// The offset at which the data area would start, given the directory as it is now.
[[nodiscard]] std::uint64_t data_area_start(const Archive& archive);

/// Each ID's first asset, as an index.
[[nodiscard]] std::map<AssetId, std::size_t> index_assets(const Archive& archive);

/// For each layer the assets that it is the first to list, as indices, and then one more list: those in no layer.
[[nodiscard]] std::vector<std::vector<std::size_t>> assets_by_layer(const Archive& archive);

/// Sets `game` and `platform` from the header, or else from what the contents give away.
void detect_origin(Archive& archive);

/// The date in the header, as its writer spelt it.
[[nodiscard]] std::string creation_date(const Archive& archive);

/// An asset's name, or its ID if it has none.
[[nodiscard]] std::string label_of(const Asset& asset);

} // namespace troupe::evilengine
