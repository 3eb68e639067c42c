#pragma once

#include "troupe/evilengine/archive.hpp"

#include <map>

namespace troupe::evilengine {

struct LoadedArchive {
    std::string path;
    const Archive* archive;
};

/// An asset, with the archive that says how to read it.
struct PooledAsset {
    const Asset* asset;
    const LoadedArchive* from;

    [[nodiscard]] Endian endian() const { return endian_of(from->archive->platform); }

    /// As `db06.HOP: patrick_bind.dff`.
    [[nodiscard]] Place place() const;
};

/// The assets of several archives, as the engine sees them: the first of each ID. The archives must outlive it.
class AssetPool {
public:
    explicit AssetPool(std::vector<const LoadedArchive*> archives);

    /// Null unless it has this type.
    [[nodiscard]] const PooledAsset* find(AssetId id, std::string_view type) const;

    /// By name, with capital and small letters alike.
    [[nodiscard]] std::vector<const PooledAsset*> of_type(std::string_view type) const;

    [[nodiscard]] const std::vector<const LoadedArchive*>& archives() const { return archives_; }

private:
    std::vector<const LoadedArchive*> archives_;
    std::map<std::pair<std::string_view, AssetId>, PooledAsset> assets_;
};

/// Sorts archives by their level once, so that the work for each level doesn't grow with the whole game.
/// The archives must outlive it.
class LevelIndex {
public:
    explicit LevelIndex(std::span<const LoadedArchive> archives);

    /// `boot.HIP` and the archives of the level that `path` belongs to, in load order, with translations last.
    /// The first few files of the level's name in other folders come after those beside it.
    [[nodiscard]] std::vector<const LoadedArchive*> loaded_with(std::string_view path) const;

private:
    std::map<std::string, std::vector<const LoadedArchive*>> by_group_;
    std::map<std::string, std::vector<const LoadedArchive*>> first_by_level_;
};

} // namespace troupe::evilengine
