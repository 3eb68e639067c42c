#pragma once

#include "sonic/executable/executable.hpp"
#include "sonic/game/folder.hpp"
#include "sonic/game/language.hpp"

#include <map>

namespace troupe::sonic {

/// A line as the game has it. Either part may be missing from the files in hand.
struct StockVoice {
    /// WMA or ADX, still unread. `audio::open_audio` takes both, but WMA only if the app has a decoder for it.
    std::optional<File> file;

    /// In milliseconds, from the file or else from the duration table. A file is decoded only if its header doesn't
    /// tell.
    std::optional<std::uint32_t> length;

    /// The duration table's entry: a scene that waits for the line waits at least so many milliseconds.
    std::optional<std::uint32_t> least_wait;
};

/// The user's own game: the folder of the 2004 PC, Steam or Dreamcast release. Names match without regard to case.
/// It borrows the store, and only one thread may use it at a time.
class Game {
public:
    /// `path` is the game's folder, or its program, which stands for the folder that it is in. Anything else is an
    /// Error that says what is missing.
    Game(const FileStore& files, const std::string& path);

    /// Whether the constructor would take the path. A mod's folder, which has a `mod.ini` and no program, is no game.
    [[nodiscard]] static bool is_at(const FileStore& files, const std::string& path);

    [[nodiscard]] const std::string& folder() const { return folder_.path(); }

    /// By its path from the game's folder, such as `system/SONIC.PVM`.
    [[nodiscard]] std::optional<File> find(std::string_view path) const { return folder_.find(path); }

    /// The 2004 release's `sonic.exe`, which has the subtitles and the duration tables. Null without it.
    [[nodiscard]] const Executable* program() const { return program_ ? &*program_ : nullptr; }
    [[nodiscard]] const std::string& program_path() const { return program_path_; }

    /// `language` is Japanese or English. A damaged archive or header is an Error that names its file.
    [[nodiscard]] StockVoice voice(std::uint32_t id, Language language) const;

private:
    using Voices = std::map<std::uint32_t, File>;

    [[nodiscard]] Voices list_voices(Language language) const;

    AnyCaseFolder folder_;
    std::string program_path_;
    std::optional<Executable> program_;
    mutable std::map<Language, Voices> voices_;
};

} // namespace troupe::sonic
