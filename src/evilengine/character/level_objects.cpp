#include "evilengine/character/level_objects.hpp"

#include "evilengine/hip/archive_blocks.hpp"

#include <cmath>
#include <set>

namespace troupe::evilengine {
namespace {

std::optional<ObjectFields> dynamic_object(const AssetPool& pool, AssetId id, DynamicKind kind) {
    if (const PooledAsset* object = pool.find(id, "DYNA")) {
        if (ObjectFields fields(*object); fields.kind() == kind) {
            return fields;
        }
    }
    return std::nullopt;
}

/// Of a `GRUP`. Any other ID stands for itself.
std::vector<AssetId> group_members(const AssetPool& pool, AssetId id) {
    constexpr std::size_t count_offset = 8;
    constexpr std::size_t first_offset = 12;
    const PooledAsset* group = pool.find(id, "GRUP");
    if (group == nullptr) {
        return {id};
    }
    const ObjectFields fields(*group);
    const std::size_t end =
        std::min(fields.size(), first_offset + sizeof(AssetId) * fields.at<std::uint16_t>(count_offset));
    std::vector<AssetId> members;
    for (std::size_t at = first_offset; at < end; at += sizeof(AssetId)) {
        members.push_back(fields.at(at));
    }
    return members;
}

Villager read_villager(const PooledAsset& object) {
    constexpr std::size_t early_size = 104; // A leftover level lacks one word before these fields.
    constexpr std::size_t model_offset = 0x4C;
    constexpr std::size_t task_boxes_offset = 0x64;
    const ObjectFields fields(object);
    if (object.asset->type == "PLYR") {
        return {.name = label_of(*object.asset), .model = fields.at(model_offset), .is_player = true};
    }
    const std::size_t shift = fields.size() == early_size + ObjectFields::link_bytes * fields.link_count() ? 4 : 0;
    return {label_of(*object.asset),
            fields.at(model_offset - shift),
            {fields.at(task_boxes_offset - shift), fields.at(task_boxes_offset + 4 - shift)}};
}

std::optional<Villager> movie_villager(const AssetPool& pool, AssetId id) {
    constexpr std::size_t model_offset = 0x58;
    constexpr std::array<std::size_t, 2> task_box_offsets{0x60, 0x74};
    constexpr AssetId five_more_letters = 131U * 131U * 131U * 131U * 131U;
    const std::optional<ObjectFields> fields = dynamic_object(pool, id, DynamicKind::npc);
    if (!fields) {
        return std::nullopt;
    }
    // It has the hash of the model's name without its ending.
    return Villager{label_of(*pool.find(id, "DYNA")->asset),
                    fields->at(model_offset) * five_more_letters + asset_id(".MINF"),
                    {fields->at(task_box_offsets[0]), fields->at(task_box_offsets[1])}};
}

/// Some levels have these IDs in the other byte order.
AssetId task_box_id(const AssetPool& pool, AssetId id) {
    return pool.find(id, "DYNA") != nullptr ? id : in_order(in_order(id, Endian::big), Endian::little);
}

} // namespace

std::optional<Villager> find_villager(const AssetPool& pool, AssetId id) {
    constexpr std::size_t flags_offset = 8;
    constexpr unsigned visible_flag = 1;
    std::optional<Villager> hidden;
    for (const AssetId member : group_members(pool, id)) {
        if (const PooledAsset* player = pool.find(member, "PLYR")) {
            return read_villager(*player);
        }
        const PooledAsset* object = pool.find(member, "VIL ");
        if (object != nullptr && (ObjectFields(*object).at<std::uint8_t>(flags_offset) & visible_flag) != 0) {
            return read_villager(*object);
        }
        if (!hidden) {
            hidden = object != nullptr ? read_villager(*object) : movie_villager(pool, member);
        }
    }
    return hidden;
}

std::vector<Villager> villagers_in(const AssetPool& pool) {
    std::vector<Villager> villagers;
    for (const PooledAsset* object : pool.of_type("VIL ")) {
        villagers.push_back(read_villager(*object));
    }
    for (const PooledAsset* object : pool.of_type("DYNA")) {
        if (std::optional<Villager> villager = movie_villager(pool, object->asset->id)) {
            villagers.push_back(std::move(*villager));
        }
    }
    return villagers;
}

std::vector<TaskText> texts_of_tasks(const AssetPool& pool, std::span<const AssetId> task_boxes) {
    constexpr std::size_t talk_box_offset = 0x14;
    constexpr std::size_t next_offset = 0x18;
    constexpr std::size_t texts_offset = 0x1C;
    constexpr auto stages =
        std::to_array<std::string_view>({"begin", "description", "reminder", "success", "failure", "end"});
    std::vector<TaskText> texts;
    std::set<AssetId> seen;
    for (AssetId id : task_boxes) {
        while (const auto box = dynamic_object(pool, task_box_id(pool, id), DynamicKind::task_box)) {
            if (!seen.insert(task_box_id(pool, id)).second) {
                break;
            }
            for (std::size_t stage = 0; stage < stages.size(); ++stage) {
                const AssetId shown = box->at(texts_offset + stage * sizeof(AssetId));
                if (shown == 0 || !seen.insert(shown).second) {
                    continue;
                }
                for (const AssetId text : group_members(pool, shown)) {
                    texts.push_back({text, box->at(talk_box_offset), stages.at(stage)});
                }
            }
            id = box->at(next_offset);
        }
    }
    return texts;
}

std::optional<float> page_timer(const AssetPool& pool, AssetId talk_box) {
    constexpr std::size_t timed_offset = 0x28;
    constexpr std::size_t seconds_offset = 0x2C;
    const std::optional<ObjectFields> box = dynamic_object(pool, talk_box, DynamicKind::talk_box);
    if (!box || box->at<std::uint8_t>(timed_offset) == 0) {
        return std::nullopt;
    }
    const float seconds = box->number(seconds_offset);
    return std::isfinite(seconds) ? std::optional(std::max(seconds, 0.0F)) : std::nullopt;
}

} // namespace troupe::evilengine
