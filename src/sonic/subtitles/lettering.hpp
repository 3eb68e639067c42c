#pragma once

#include "dubbing/sheets/game.hpp"
#include "sonic/subtitles/lines.hpp"
#include "sonic/subtitles/modded.hpp"

/// From a translation's letters to the codes that its slot can store.
namespace troupe::sonic {

/// Japanese and English are in code page 932, and troupe paints no letters for them. In English, a two-byte sign is
/// only known to show if the game's own texts have it.
class TwoByteLetters {
public:
    /// It borrows them.
    explicit TwoByteLetters(const ModdedSubtitles& subtitles);

    [[nodiscard]] bool fit_english(const TranslatedLines& lines) const;
    [[nodiscard]] letters::Symbols encode(const TranslatedLine& line, Language slot, Findings& findings) const;

private:
    [[nodiscard]] std::optional<letters::Symbols> form_of(char32_t letter, Language slot) const;

    const letters::Typeface& typeface_;
    std::set<char32_t> english_signs_;
};

/// Gives the font the code page that suits the lines for this slot, unless the mod's other texts need the present one.
void choose_code_page(ModdedSubtitles& subtitles, const TranslatedLines& lines, Language slot, Findings& findings);

/// For French, Spanish or German: paints the letters that the font lacks, and turns the letters of both kinds of text
/// into its codes. The `fillers` are the game's own texts, so what they lack is only a warning.
void encode_western(ModdedSubtitles& subtitles, TranslatedLines& lines, TranslatedLines& fillers, Language slot,
                    const sheets::Settings& settings, Findings& findings);

} // namespace troupe::sonic
