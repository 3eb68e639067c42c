#pragma once

#include "evilengine/hip/asset_pool.hpp"

/// The few fields of a level's objects that lead from a text to the character who says it.
/// An object that is too short for a field reads as if that field were 0.
namespace troupe::evilengine {

/// A `VIL `, the `PLYR`, or the Movie game's talking `DYNA`.
struct Villager {
    std::string name;
    AssetId model = 0; ///< A `MINF`.
    std::vector<AssetId> task_boxes;
    bool is_player = false;
};

/// The one with this ID or, for a `GRUP`, its first visible one.
[[nodiscard]] std::optional<Villager> find_villager(const AssetPool& pool, AssetId id);

[[nodiscard]] std::vector<Villager> villagers_in(const AssetPool& pool);

/// A text that a task box shows.
struct TaskText {
    AssetId text;
    AssetId talk_box;
    std::string_view stage; ///< `begin`, `description`, `reminder`, `success`, `failure` or `end`.
};

/// Of these task boxes and of those that follow them, in the order in which a player meets them.
[[nodiscard]] std::vector<TaskText> texts_of_tasks(const AssetPool& pool, std::span<const AssetId> task_boxes);

/// After how many seconds a talk box turns its page by itself. Nothing if it waits for something else, or isn't there.
[[nodiscard]] std::optional<float> page_timer(const AssetPool& pool, AssetId talk_box);

} // namespace troupe::evilengine
