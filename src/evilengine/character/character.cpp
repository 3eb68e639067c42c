#include "evilengine/character/character.hpp"

#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "evilengine/hip/load_order.hpp"

namespace troupe::evilengine {

std::string advice_to_add(const AssetPool& pool, std::string_view level, std::string_view ending) {
    const std::string name = stem_of(level).substr(0, level_of(level).size()) + std::string(ending);
    const bool is_at_hand = std::any_of(pool.archives().begin(), pool.archives().end(), [&](const LoadedArchive* each) {
        return equal_ignoring_case(name_of_file(each->path), name);
    });
    return is_at_hand ? fmt::format("it isn't in {}, so add the archive that has it", printable(name))
                      : "add " + printable(name);
}

Character::Character(const AssetPool& pool, std::string_view level, AssetId id) : pool_(pool), level_(level), id_(id) {
    const PooledAsset* asset = pool.find(id, model_info_type);
    if (const PooledAsset* bare = pool.find(id, renderware::model_type); asset == nullptr && bare != nullptr) {
        place_ = bare->place();
        info_.models = {id};
        return;
    }
    if (asset == nullptr) {
        fail("the character {} is missing: {}", model_label(id), advice_for(model_info_type));
    }
    place_ = asset->place();
    info_ = read_pooled(*asset, read_model_info);
}

std::string Character::label() const {
    return place_.member.substr(0, place_.member.find('.'));
}

const PooledAsset& Character::model_asset() const {
    constexpr int deepest = 8;
    std::vector<AssetId> models = info_.models;
    for (int depth = 0; depth < deepest && !models.empty(); ++depth) {
        const PooledAsset* inner = pool_.find(models.front(), model_info_type);
        if (inner == nullptr) {
            return piece(models.front(), renderware::model_type, "model");
        }
        models = read_pooled(*inner, read_model_info).models;
    }
    fail("{}: it leads to no model", to_string(place_));
}

AnimationTable Character::table() const {
    return info_.table == 0
               ? AnimationTable{}
               : read_pooled(piece(info_.table, animation_table_type, "animation table"), read_animation_table);
}

std::vector<TalkState> Character::talk_states() const {
    return evilengine::talk_states(info_, table());
}

const PooledAsset& Character::piece(AssetId id, std::string_view type, std::string_view what) const {
    const PooledAsset* asset = pool_.find(id, type);
    if (asset == nullptr) {
        fail("the {} {} of {} is missing: {}", what, format_id(id), printable(label()), advice_for(type));
    }
    return *asset;
}

std::string Character::advice_for(std::string_view type) const {
    // All of SpongeBob is in boot.HIP. The others have their tables in a level's HIP, and all else in its HOP.
    if (id_ == player_model("SB") || is_boot(place_.file)) {
        return advice_to_add(pool_, "boot", ".HIP");
    }
    const std::string_view ending = type == model_info_type || type == animation_table_type ? ".HIP" : ".HOP";
    const std::string& level = place_.file.empty() ? level_ : place_.file;
    return is_boot(level) ? fmt::format("add the {} file of a level that has the character", ending)
                          : advice_to_add(pool_, level, ending);
}

} // namespace troupe::evilengine
