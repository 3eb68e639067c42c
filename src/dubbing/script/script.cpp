#include "dubbing/script/script.hpp"

#include <array>
#include <utility>

namespace troupe::dubbing {

std::string_view to_string(LineKind kind) {
    constexpr auto names = std::to_array<std::string_view>({"speech", "cutscene", "effect"});
    return names[static_cast<std::size_t>(kind)];
}

void Script::add(Line line) {
    if (next_) {
        conversations_.push_back(*std::exchange(next_, std::nullopt));
    }
    Conversation& conversation = conversations_.back();
    const auto [known, is_new] = positions_.emplace(line.id, lines_.size());
    if (is_new) {
        line.conversation = conversations_.size() - 1;
        if (!conversation.name.empty() && !conversation.turns.empty()) {
            const Line& before = lines_[conversation.turns.back()];
            const std::string& words = before.translation.empty() ? before.words : before.translation;
            line.cue = role_of(before) + ": " + (words.empty() ? before.name : words);
        }
        lines_.push_back(std::move(line));
    }
    conversation.turns.push_back(known->second);
}

const Line* Script::find(LineId id) const {
    const auto found = positions_.find(id);
    return found == positions_.end() ? nullptr : &lines_[found->second];
}

Json Script::json_of(const Line& line) const {
    return {{"name", line.name},
            {"id", line.code},
            {"kind", to_string(line.kind)},
            {"character", role_of(line)},
            {"level", conversation_of(line).level},
            {"conversation", conversation_of(line).name},
            {"cue", line.cue},
            {"words", line.words},
            {"translation", line.translation},
            {"seconds", line.seconds},
            {"limit", line.limit ? Json(*line.limit) : Json()},
            {"file", line.file},
            {"source", line.source}};
}

std::string role_of(const Line& line) {
    if (line.kind == LineKind::cutscene) {
        return "Cutscenes";
    }
    return line.character.empty() ? "Unknown" : line.character;
}

} // namespace troupe::dubbing
