#pragma once

#include "troupe/core/file.hpp"
#include "troupe/core/finding.hpp"
#include "troupe/evilengine/game.hpp"

namespace troupe::evilengine {

/// A block of the container, less whatever Archive, Asset and Layer hold of it.
struct Block {
    std::string tag;
    Bytes fields;
    std::vector<Block> children;
    std::size_t entries_before = 0; ///< Within `ATOC` or `LTOC`: how many assets or layers precede it.

    bool operator==(const Block&) const = default;
};

struct Asset {
    AssetId id = 0;
    std::string type; ///< Four characters, padded with spaces: `JAW `.
    std::string name; ///< Only a label, and often cut short: the engine goes by the ID.
    std::string source_file;
    std::uint32_t flags = 0;
    std::int32_t alignment = 0; ///< 0 or less is the default.
    std::uint32_t checksum = 0; ///< As stored, so possibly stale.
    File data{"", Bytes{}};     ///< Read on demand.

    std::uint32_t offset = 0; ///< In the file. `lay_out` sets it, and `plus`.
    std::uint32_t plus = 0;   ///< The padding after the data.
    std::vector<Block> blocks{{.tag = "ADBG"}};

    /// Compares the data by content.
    bool operator==(const Asset& other) const;
};

/// Assets that the engine loads in one read.
struct Layer {
    std::uint32_t type = 0;
    std::vector<AssetId> assets;
    std::vector<Block> blocks{{.tag = "LDBG", .fields = {0xFF, 0xFF, 0xFF, 0xFF}}};

    bool operator==(const Layer&) const = default;
};

/// Where the assets' data lies in the file, padding included.
struct DataArea {
    std::uint32_t start = 0;
    std::uint32_t end = 0;
    std::vector<Filler> filler;

    bool operator==(const DataArea&) const = default;
};

/// A HIP or HOP file.
struct Archive {
    Game game = Game::unknown; ///< Detected, like the platform; setting either changes no block.
    Platform platform = Platform::unknown;
    std::vector<Asset> assets;
    std::vector<Layer> layers;
    std::vector<Block> blocks; ///< The header, the dates, and blocks that only other tools know.
    Bytes trailer;             ///< Whatever follows the last block.

    /// While it is there, the assets' offsets are trusted. The functions below that edit an archive drop it;
    /// so must code that changes assets or layers directly.
    std::optional<DataArea> layout;

    /// The first asset with this ID, or null.
    [[nodiscard]] const Asset* find(AssetId id) const;

    bool operator==(const Archive&) const = default;
};

[[nodiscard]] bool is_archive(const File& file);

/// Reads the directory. The assets' data stays in `file` until it is asked for.
[[nodiscard]] Archive read_archive(const File& file);

/// An archive that has a layout comes out as it was read. One without is laid out first.
[[nodiscard]] Bytes write_archive(const Archive& archive);

/// An archive without assets or layers, for the game's American release.
[[nodiscard]] Archive new_archive(Game game, Platform platform);

/// Places every asset as Heavy Iron's packer does, and updates the header's counts and sizes.
void lay_out(Archive& archive);

/// Sorts the directory and renews every checksum, then lays the archive out: all that a modding tool leaves undone.
void repack(Archive& archive);

/// CRC-32/MPEG-2, as an asset stores it.
[[nodiscard]] std::uint32_t asset_checksum(ByteView data);

/// Gives an asset new data and its checksum. If the data is the same, nothing changes and the result is false.
bool replace_asset(Archive& archive, AssetId id, Bytes data);

/// Adds an asset, with the flags, alignment and layer that Heavy Iron gives its type. `layer` overrides the last.
void add_asset(Archive& archive, AssetId id, std::string_view type, std::string_view name, Bytes data,
               std::optional<std::size_t> layer = {});

/// The assets of one type, in the order in which the engine meets them. Those in no layer come last.
[[nodiscard]] std::vector<const Asset*> assets_of_type(const Archive& archive, std::string_view type);

/// `DEFAULT`, `SRAM` and so on, or the number if the game has no such layer.
[[nodiscard]] std::string layer_name(Game game, std::uint32_t type);

/// The container's faults. Sounds and curves have checks of their own.
[[nodiscard]] Findings check(const Archive& archive);

} // namespace troupe::evilengine
