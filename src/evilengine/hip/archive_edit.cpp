// Replacing and adding assets.

#include "core/bytes/bits.hpp"
#include "core/text/names.hpp"
#include "evilengine/hip/archive_blocks.hpp"

namespace troupe::evilengine {
namespace {

/// In the later games' numbering. The first two games have no TEXTURE_STRM.
constexpr auto layer_names =
    std::to_array<std::string_view>({"DEFAULT", "TEXTURE", "TEXTURE_STRM", "BSP", "MODEL", "ANIMATION", "VRAM", "SRAM",
                                     "SNDTOC", "CUTSCENE", "CUTSCENETOC", "JSPINFO"});
constexpr std::uint32_t texture_stream_layer = 2;

/// How Heavy Iron stores a type of asset. Any other type is generated, and lies in a DEFAULT layer.
struct AssetKind {
    std::string_view name;
    std::string_view layer = "DEFAULT";
    std::uint32_t flags = 2;
};

constexpr auto asset_kinds = std::to_array<AssetKind>({
    {"ANIM", "ANIMATION", 9},
    {"BSP ", "BSP", 6},
    {"CSN ", "CUTSCENE"},
    {"CTOC", "CUTSCENETOC"},
    {"JSP ", "BSP", 6},
    {"MODL", "MODEL", 5},
    {"RWTX", "TEXTURE", 6},
    {"SND ", "SRAM", 9},
    {"SNDI", "SNDTOC"},
    {"SNDS", "SRAM", 9},
});

/// The last layer of this name, which is added if there is none.
std::size_t layer_called(Archive& archive, std::string_view name) {
    for (std::size_t i = archive.layers.size(); i-- > 0;) {
        if (layer_name(archive.game, archive.layers[i].type) == name) {
            return i;
        }
    }
    Layer& layer = archive.layers.emplace_back();
    while (layer_name(archive.game, layer.type) != name) {
        ++layer.type;
    }
    return archive.layers.size() - 1;
}

/// Table k gives the remainder of a byte followed by k zero bytes, so that eight bytes go in one step.
constexpr auto crc_tables = [] {
    constexpr std::uint32_t polynomial = 0x04C11DB7;
    std::array<std::array<std::uint32_t, 256>, 8> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte << 24U;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit) {
                crc = crc << 1U ^ (crc >> 31U) * polynomial;
            }
            table[byte] = crc;
        }
    }
    return tables;
}();

} // namespace

std::uint32_t asset_checksum(ByteView data) {
    const auto& t = crc_tables;
    std::uint32_t crc = 0xFFFFFFFF;
    for (; data.size() >= t.size(); data = data.subspan(t.size())) {
        crc = t[7][crc >> 24U ^ data[0]] ^ t[6][(crc >> 16U & 0xFFU) ^ data[1]] ^ t[5][(crc >> 8U & 0xFFU) ^ data[2]] ^
              t[4][(crc & 0xFFU) ^ data[3]] ^ t[3][data[4]] ^ t[2][data[5]] ^ t[1][data[6]] ^ t[0][data[7]];
    }
    for (const std::uint8_t byte : data) {
        crc = crc << 8U ^ t[0][crc >> 24U ^ byte];
    }
    return crc;
}

std::string layer_name(Game game, std::uint32_t type) {
    const bool is_early = game == Game::scooby || game == Game::bfbb;
    const std::uint64_t index = std::uint64_t{type} + (is_early && type >= texture_stream_layer ? 1 : 0);
    return index < layer_names.size() ? std::string(layer_names[index]) : std::to_string(type);
}

bool replace_asset(Archive& archive, AssetId id, Bytes data) {
    const Asset* old = archive.find(id);
    if (old == nullptr) {
        fail("there is no asset {}", format_id(id));
    }
    if (old->data.size() == data.size() && old->data.read() == data) {
        return false;
    }
    Asset& asset = archive.assets[old - archive.assets.data()];
    asset.checksum = has_checksum(asset) ? asset_checksum(data) : 0;
    asset.data = File(asset.name, std::move(data));
    archive.layout.reset();
    return true;
}

void add_asset(Archive& archive, AssetId id, std::string_view type, std::string_view name, Bytes data,
               std::optional<std::size_t> layer) {
    if (const Asset* other = archive.find(id)) {
        fail("{} would have the ID {}, which {} has", in_quotes(name), format_id(id), in_quotes(label_of(*other)));
    }
    if (layer && *layer >= archive.layers.size()) {
        fail("there is no layer {}: the archive has {}, counted from 0", *layer,
             counted(archive.layers.size(), "layer"));
    }
    const AssetKind* known = find_named(asset_kinds, type);
    const AssetKind kind = known != nullptr ? *known : AssetKind{};
    Asset asset{.id = id,
                .type = std::string(type),
                .name = std::string(name),
                .flags = kind.flags,
                .alignment = kind.layer == "SRAM" ? static_cast<std::int32_t>(sector_bytes(archive.platform)) : 0,
                .checksum = asset_checksum(data)};
    asset.data = File(asset.name, std::move(data));

    const std::size_t chosen = layer ? *layer : layer_called(archive, kind.layer);
    archive.layers[chosen].assets.push_back(id);
    const auto after =
        std::find_if(archive.assets.begin(), archive.assets.end(), [&](const Asset& other) { return other.id > id; });
    archive.assets.insert(after, std::move(asset));
    archive.layout.reset();
}

} // namespace troupe::evilengine
