#pragma once

#include "dubbing/sheets/game.hpp"
#include "sonic/subtitles/slot.hpp"

namespace troupe::sonic {

/// Puts a translation into a mod's subtitles and font, in memory.
class Translator {
public:
    Translator(ModdedSubtitles subtitles, TranslationLanguages languages);

    [[nodiscard]] std::span<const Subtitle> subtitles() const { return subtitles_.all(); }
    [[nodiscard]] Language source() const { return languages_.source; }
    [[nodiscard]] Language slot() const { return slot_; }
    [[nodiscard]] SubtitleFont& font() { return subtitles_.font; }
    [[nodiscard]] const SubtitleFont& font() const { return subtitles_.font; }

    [[nodiscard]] const ModText& mod() const { return subtitles_.mod; }

    /// Whether `translate` has put any text in.
    [[nodiscard]] bool has_translation() const { return !lines_.empty(); }

    /// Each subtitle's words in the source language, or in English where that has none. With `as_modded`, the mod's
    /// translations stand in their place.
    [[nodiscard]] std::vector<std::string> wordings(bool as_modded) const;

    [[nodiscard]] letters::Pages pages(std::size_t subtitle) const;

    /// There is a row for each subtitle. One that is null leaves what the mod has.
    [[nodiscard]] Findings translate(std::span<const sheets::SheetRow* const> rows, const sheets::Settings& settings);

    /// With paths from the mod's folder.
    [[nodiscard]] std::vector<Output> changes(Ini& mod);

private:
    [[nodiscard]] const std::string& fallback(const Subtitle& subtitle) const;
    [[nodiscard]] float room() const;
    [[nodiscard]] letters::Symbols fitted(const TranslatedLine& line, float room, bool wrap, Findings& findings) const;

    void take_earlier_lines(std::span<const sheets::SheetRow* const> rows, Language from);
    void restore(Language language, Findings& findings);
    void encode(const sheets::Settings& settings, Findings& findings);
    void store(bool wrap, Findings& findings);

    ModdedSubtitles subtitles_;
    TranslationLanguages languages_;
    Language slot_;
    TranslatedLines lines_;
    TranslatedLines fillers_; ///< Those fallbacks whose letters must be looked up in the font.
};

} // namespace troupe::sonic
