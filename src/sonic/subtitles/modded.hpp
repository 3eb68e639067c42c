#pragma once

#include "sonic/subtitles/font.hpp"
#include "sonic/subtitles/mod_text.hpp"

namespace troupe::sonic {

[[nodiscard]] bool is_plain_ascii(std::string_view text);

/// Where an entry of a modded game comes from.
enum class Origin {
    game,
    sheet,  ///< troupe took it from a translation.
    filler, ///< troupe copied it from the translation's source language, since the sheet left it out.
    other,  ///< The mod's author wrote it.
};

/// The game's subtitles and font, with a mod's over them.
class ModdedSubtitles {
public:
    /// Without the game's `stock`, it has only the mod's tables, and can't be changed.
    ModdedSubtitles(std::vector<Subtitle> stock, const std::optional<File>& game_font, const ModFiles& files,
                    const Ini& ini);

    ModText mod;
    SubtitleFont font;
    std::string font_path;

    [[nodiscard]] bool has_stock() const { return has_stock_; }
    [[nodiscard]] std::span<const Subtitle> all() const { return all_; }

    /// The languages that had a sheet's translation at first.
    [[nodiscard]] const std::vector<Language>& earlier_slots() const { return earlier_slots_; }

    [[nodiscard]] const std::string& entry(const Subtitle& subtitle, Language language) const;
    [[nodiscard]] Origin origin(const Subtitle& subtitle, Language language) const;

    /// The words that a player sees.
    [[nodiscard]] std::string shown(const Subtitle& subtitle, Language language) const;

    /// An entry as `SubtitleBox` takes it.
    [[nodiscard]] letters::Symbols codes_of(std::string_view entry, Language language) const;

    void set(const Subtitle& subtitle, Language language, std::string entry, bool is_from_sheet);

    /// The Mod Loader needs every entry of a table in all five languages. What the mod lacks comes from the game.
    void complete(const SubtitleTable& table);

private:
    std::vector<Subtitle> all_;
    bool has_stock_;
    std::vector<Language> earlier_slots_;
};

} // namespace troupe::sonic
