#pragma once

#include "dubbing/letters/painter.hpp"
#include "sonic/mod/mod.hpp"
#include "sonic/subtitles/code_page.hpp"

namespace troupe::sonic {

namespace letters = dubbing::letters;

inline constexpr std::string_view font_place = "system/FONTDATA1.BIN";

/// The game's one western font, as a mod has it or will have it: 256 letters of 24 × 24 pixels.
/// If neither the game nor the mod has the file, there are only cells of one width, with the letters of Windows-1252.
class SubtitleFont {
public:
    /// `page` is that of the mod's texts so far.
    SubtitleFont(const std::optional<File>& game, const ModFiles& mod, const CodePage& page);

    letters::GameFont font;

    /// The game's own letters, each in the middle of its cell so that an accent has room.
    letters::GameFont model;

    [[nodiscard]] const CodePage& page() const { return page_; }

    /// Whether somebody else has redrawn letters for a code page of their choice.
    [[nodiscard]] bool is_tied_to_page() const;

    /// Takes the page that suits these letters. The cells that troupe painted for another get the game's letters back.
    void choose_page(std::u32string_view needed);

    /// Takes those cells from `font`'s picture into the file. A letter that troupe painted is moved to the left.
    void store(std::span<const std::uint8_t> codes);

    /// The codes that the Mod Loader makes of a text in a mod's file, and the reverse.
    [[nodiscard]] letters::Symbols codes_of(std::string_view entry) const;
    [[nodiscard]] std::string entry_of(const letters::Symbols& codes) const;

    /// The letters that a player sees for a text in a mod's file.
    [[nodiscard]] std::string shown_for(std::string_view entry) const;

    /// The font and its list of painted letters, if they have changed. The paths are from the mod's folder.
    [[nodiscard]] std::vector<Output> changes() const;

private:
    [[nodiscard]] bool is_redrawn(std::uint8_t code) const;
    [[nodiscard]] letters::Typeface typeface_now() const;

    CodePage page_;
    CodePage drawn_page_; ///< What a redrawn cell shows, if the list of painted letters doesn't have it.
    Bytes game_;
    Bytes before_;
    Bytes now_;
    letters::LetterMap map_before_;
    bool is_of_troupe_ = false;
};

} // namespace troupe::sonic
