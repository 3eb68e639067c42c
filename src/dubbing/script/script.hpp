#pragma once

#include "core/json/json.hpp"
#include "troupe/audio/pcm.hpp"

#include <functional>
#include <map>

namespace troupe::dubbing {

/// The game's own number for a line.
using LineId = std::uint32_t;

enum class LineKind {
    speech,
    cutscene, ///< A whole mix that goes with a picture, so its timing must stay.
    effect,
};

[[nodiscard]] std::string_view to_string(LineKind kind);

/// Something that a take can replace.
struct Line {
    LineId id = 0;
    std::string code; ///< The ID as the game's modders write it.
    std::string name;
    std::string file;   ///< A safe name for its take, with `.wav`, that leads back to this line.
    std::string source; ///< The path of a file of the game that holds it.
    LineKind kind = LineKind::speech;
    std::string character;
    std::string words;
    std::string translation;
    double seconds = 0;          ///< 0 if the game isn't at hand to tell.
    std::optional<double> limit; ///< The seconds after which the game cuts it off.

    /// `Script::add` sets these two.
    std::size_t conversation = 0; ///< The first one that has it.
    std::string cue;              ///< What is said just before it there.
};

struct Conversation {
    std::string name; ///< Empty for the lines of a level that no text puts in order.
    std::string level;
    std::vector<std::size_t> turns; ///< Positions in `Script::lines`.
};

/// A game's lines, each of them once, in the order in which they are first spoken.
class Script {
public:
    /// `own_columns` are those that only this game's work lists have.
    explicit Script(std::vector<std::string> own_columns = {}) : own_columns_(std::move(own_columns)) {}

    /// The lines that are added next belong to this conversation. One that gets none is dropped.
    void begin(std::string name, std::string level) { next_ = {std::move(name), std::move(level)}; }

    /// A line that the script has already is only said again.
    void add(Line line);

    [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
    [[nodiscard]] const std::vector<Conversation>& conversations() const { return conversations_; }
    [[nodiscard]] const std::vector<std::string>& own_columns() const { return own_columns_; }
    [[nodiscard]] const Line* find(LineId id) const;
    [[nodiscard]] const Conversation& conversation_of(const Line& line) const {
        return conversations_[line.conversation];
    }

    [[nodiscard]] Json json_of(const Line& line) const;

private:
    std::vector<std::string> own_columns_;
    std::vector<Line> lines_;
    std::vector<Conversation> conversations_;
    std::map<LineId, std::size_t> positions_;
    std::optional<Conversation> next_ = Conversation{};
};

/// The character whom a line is listed under.
[[nodiscard]] std::string role_of(const Line& line);

/// A line's sound, or nothing if there is none to play.
using LineAudio = std::function<std::optional<audio::Pcm>(const Line&)>;

} // namespace troupe::dubbing
