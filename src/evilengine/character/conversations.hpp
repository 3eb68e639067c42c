#pragma once

#include "evilengine/character/cast.hpp"

namespace troupe::evilengine {

/// One voice line of a conversation.
struct Turn {
    AssetId sound = 0;
    std::string name; ///< As its tag spells it. From the Movie game on, that is the name of the sound's group.
    Speaker speaker;
    std::string words;
    int state = 0; ///< The talk state that its tag asks for, counted from 1. With 0 the game picks one.

    /// The seconds after which the talk goes on by itself and cuts the line off. Nothing if it waits for the player,
    /// or if no task box tells which talk box shows the text.
    std::optional<float> time_limit;
};

/// One `TEXT` asset that is spoken, or that a character shows.
struct Conversation {
    AssetId text = 0;
    std::string name;
    std::string archive; ///< The path of the archive that has the text.
    std::string level;   ///< In small letters, such as `db06`.

    /// These three are known only for a text that a character's task box shows.
    Speaker host;
    AssetId talk_box = 0;
    std::string_view stage; ///< `begin`, `description`, `reminder`, `success`, `failure` or `end`.

    std::vector<Turn> turns; ///< Empty for a text without sounds. A group's sounds follow one another.
};

/// Level by level, and in each of them character by character, in the order in which a player meets their texts.
/// The other spoken texts follow by name. Damaged objects are read as far as they go, and only make for more guesses.
[[nodiscard]] std::vector<Conversation> read_conversations(std::span<const LoadedArchive> archives);

/// Of one level. `pool` holds `loaded_with` its archives.
[[nodiscard]] std::vector<Conversation> read_conversations(const AssetPool& pool, const std::string& level);

struct Line {
    const Conversation* conversation;
    const Turn* turn;
};

/// By sound. Of several turns with one sound it has the first, unless only a later one is sure of its speaker.
/// For a sound that no text names, there is `guess_speaker`.
[[nodiscard]] std::map<AssetId, Line> lines_of(std::span<const Conversation> conversations);

} // namespace troupe::evilengine
