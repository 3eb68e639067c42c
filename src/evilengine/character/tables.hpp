#pragma once

#include "troupe/evilengine/game.hpp"

#include <map>
#include <string>

/// The two small assets that tie a model to its clips.
namespace troupe::evilengine {

inline constexpr std::string_view animation_table_type = "ATBL";

/// A `MINF` asset.
struct ModelInfo {
    AssetId table = 0;
    std::vector<AssetId>
        models; ///< Each a `MODL` or another `MINF`. The first is the character, and the rest its props.
    std::map<AssetId, std::string> parameters; ///< By the hash of their names.
};

[[nodiscard]] ModelInfo read_model_info(ByteView asset);

/// An `ATBL` asset.
struct AnimationTable {
    std::uint32_t kind = 0; ///< Which state machine of the game's code it fills.
    std::vector<AssetId> clips;

    /// By the hash of a state's name, its grid of clips, row by row. A talking mouth has two: closed, then open.
    /// Of a state's variants this has the first. A place that names no clip is 0.
    std::map<AssetId, std::vector<AssetId>> states;
};

[[nodiscard]] AnimationTable read_animation_table(ByteView asset);

enum class StateUse {
    random, ///< The game picks it by itself.
    asked,  ///< Only for a line whose tag asks for it.
    never,
};

struct TalkState {
    std::string name; ///< `Talk01` and so on.
    std::vector<AssetId> clips;
    StateUse use = StateUse::random;

    [[nodiscard]] bool follows_curve() const { return clips.size() > 1; }
};

[[nodiscard]] std::vector<TalkState> talk_states(const ModelInfo& info, const AnimationTable& table);

} // namespace troupe::evilengine
