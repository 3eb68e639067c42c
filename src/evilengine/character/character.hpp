#pragma once

#include "evilengine/character/animation.hpp"
#include "evilengine/character/cast.hpp"
#include "evilengine/character/tables.hpp"
#include "evilengine/renderware/model.hpp"
#include "troupe/core/error.hpp"

namespace troupe::evilengine {

/// Runs a reader on an asset's bytes, and names the archive and the asset in its Error.
template <class Read> [[nodiscard]] auto read_pooled(const PooledAsset& asset, const Read& read) {
    return within(to_string(asset.place()), [&] { return read(asset.asset->data.read()); });
}

/// A `MINF` with the pieces that it leads to, or a bare `MODL`. Those lie in several archives, and are read only when
/// they are asked for. One that is damaged is an Error, and so is a missing one: that Error names the archive to add.
class Character {
public:
    /// `level` is the path of any archive of the level. The pool must outlive the character.
    Character(const AssetPool& pool, std::string_view level, AssetId id);

    [[nodiscard]] AssetId id() const { return id_; }
    [[nodiscard]] const Place& place() const { return place_; }

    /// The asset's name, without its ending.
    [[nodiscard]] std::string label() const;

    [[nodiscard]] const PooledAsset& model_asset() const;

    /// Empty if it has none.
    [[nodiscard]] AnimationTable table() const;
    [[nodiscard]] std::vector<TalkState> talk_states() const;

    /// Any other piece. `what` is its kind in a message, such as `clip`.
    [[nodiscard]] const PooledAsset& piece(AssetId id, std::string_view type, std::string_view what) const;

    [[nodiscard]] const AssetPool& pool() const { return pool_; }

    /// What to do about a missing piece of this type, as in `add db06.HOP`.
    [[nodiscard]] std::string advice_for(std::string_view type) const;

private:
    const AssetPool& pool_;
    std::string level_;
    AssetId id_;
    Place place_;
    ModelInfo info_;
};

/// `add db06.HIP`, for the archive of `level`'s level that has this ending, unless it is in the pool already.
[[nodiscard]] std::string advice_to_add(const AssetPool& pool, std::string_view level, std::string_view ending);

} // namespace troupe::evilengine
