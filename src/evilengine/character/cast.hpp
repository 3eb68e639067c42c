#pragma once

#include "evilengine/hip/asset_pool.hpp"

/// What troupe knows of the games' characters that their files don't say.
namespace troupe::evilengine {

inline constexpr std::string_view model_info_type = "MINF";

/// Who says a line.
struct Speaker {
    std::string name;    ///< For people, such as `Patrick`. Empty if nothing tells.
    AssetId model = 0;   ///< The `MINF` whose mouth moves, which may be in no archive at hand. 0 for none or unknown.
    std::string object;  ///< The level's object, such as `NPC_PATRICK`, or the tag's `pc` or `none`. Else empty.
    bool guessed = true; ///< It comes from the sound's name or a name plate, and not from the level's objects.
};

/// From the name plate that a text inserts, such as `patrick`, or else from the first letters of the sound's name.
/// Of a character's several models, it takes one that `pool` has.
[[nodiscard]] Speaker guess_speaker(std::string_view sound_name, std::string_view plate = {},
                                    const AssetPool* pool = nullptr);

/// The model of the player who says this sound, or 0 if its name doesn't tell.
[[nodiscard]] AssetId player_model(std::string_view sound_name);

/// The character that a `MINF` shows, such as `Mr. Krabs`. Empty for one of the many without a name.
[[nodiscard]] std::string_view character_name(AssetId model);

/// The `MINF`s of the cast that a word names: all those of `Patrick`, or the one called `patrick_bind`.
[[nodiscard]] std::vector<AssetId> models_called(std::string_view word);

/// The name of a `MINF` of the cast, such as `mr_krabs_bind.MINF`, or else its ID.
[[nodiscard]] std::string model_label(AssetId model);

/// Whether the game's code switches this part off, as it does SpongeBob's bubble wand. Parts count in file order.
[[nodiscard]] bool is_hidden_part(AssetId model, std::size_t atomic);

} // namespace troupe::evilengine
