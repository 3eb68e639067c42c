#pragma once

#include "evilengine/hip/asset_names.hpp"
#include "troupe/evilengine/jaw.hpp"
#include "troupe/evilengine/sound.hpp"

namespace troupe::evilengine {

/// A JAW table, with the asset that holds it.
struct TableAsset {
    std::optional<AssetId> id; ///< Nothing for a table that is a file of its own.
    std::string name;
    JawTable table;
};

/// An archive's tables, in the order in which the engine searches them.
[[nodiscard]] std::vector<TableAsset> read_tables(const Archive& archive);

/// Whether the archive's game and platform, as far as they are known, read a table of this format.
[[nodiscard]] bool reads_format(const Archive& archive, JawFormat format);

/// For two sounds that have their data.
[[nodiscard]] bool is_same_audio(const Sound& a, const Sound& b);

/// An archive, with all that makes its characters speak.
struct Contents {
    explicit Contents(Archive whole);

    Archive archive;
    std::vector<Sound> sounds;
    std::vector<TableAsset> tables;
    AssetNames sound_names;
    std::map<AssetId, std::size_t> sound_indices;
    std::map<AssetId, std::size_t> curve_frames; ///< For each sound that has a curve here, its length.

    /// Null unless the sound's audio is here.
    [[nodiscard]] const Sound* sound(AssetId id) const;
    [[nodiscard]] bool has_curve(AssetId id) const { return curve_frames.contains(id); }
};

} // namespace troupe::evilengine
