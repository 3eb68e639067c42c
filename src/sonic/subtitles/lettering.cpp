#include "sonic/subtitles/lettering.hpp"

#include "dubbing/letters/spelling.hpp"
#include "dubbing/sheets/lettering.hpp"
#include "dubbing/sheets/rules.hpp"
#include "sonic/rules.hpp"

namespace troupe::sonic {
namespace {

constexpr auto western_languages = std::to_array({Language::french, Language::spanish, Language::german});

letters::Symbols sorted_symbols(const std::set<char32_t>& symbols) {
    return {symbols.begin(), symbols.end()};
}

std::set<char32_t> stock_letters(std::span<const Subtitle> subtitles, std::span<const Language> languages) {
    std::set<char32_t> all;
    for (const Subtitle& subtitle : subtitles) {
        for (const Language language : languages) {
            const letters::Symbols own = letters::symbols_of(subtitle.in(language));
            all.insert(own.begin(), own.end());
        }
    }
    return all;
}

/// The mod's texts that are drawn with the western font, and that this translation leaves as they are.
std::vector<std::string_view> kept_entries(const ModdedSubtitles& subtitles, const TranslatedLines& lines,
                                           Language slot) {
    std::vector<std::string_view> entries;
    for (std::size_t i = 0; i < subtitles.all().size(); ++i) {
        for (const Language language : western_languages) {
            const Origin origin = subtitles.origin(subtitles.all()[i], language);
            if (language == slot ? origin == Origin::other && !lines.contains(i) : origin != Origin::game) {
                entries.emplace_back(subtitles.entry(subtitles.all()[i], language));
            }
        }
    }
    return entries;
}

} // namespace

TwoByteLetters::TwoByteLetters(const ModdedSubtitles& subtitles)
    : typeface_(subtitles.font.font.typeface),
      english_signs_(stock_letters(subtitles.all(), std::array{Language::english})) {}

std::optional<letters::Symbols> TwoByteLetters::form_of(char32_t letter, Language slot) const {
    if (letter < 0x80 || english_signs_.contains(letter)) {
        return letters::Symbols(1, letter);
    }
    if (const std::optional<char32_t> own = slot == Language::japanese ? in_code_page_932(letter) : std::nullopt) {
        return letters::Symbols(1, *own);
    }
    return letters::is_letter(letter) ? std::nullopt : letters::plain_form(letter);
}

bool TwoByteLetters::fit_english(const TranslatedLines& lines) const {
    return std::all_of(lines.begin(), lines.end(), [&](const auto& line) {
        return std::all_of(line.second.letters.begin(), line.second.letters.end(),
                           [&](char32_t letter) { return form_of(letter, Language::english).has_value(); });
    });
}

letters::Symbols TwoByteLetters::encode(const TranslatedLine& line, Language slot, Findings& findings) const {
    letters::Symbols codes;
    std::set<char32_t> unstored;
    std::set<char32_t> undrawn;
    for (const char32_t letter : line.letters) {
        const std::optional<letters::Symbols> form = form_of(letter, slot);
        codes += form.value_or(U"");
        const letters::Cell* cell = slot == Language::english ? typeface_.cell_of(letter) : nullptr;
        if (!form) {
            unstored.insert(letter);
        } else if (letter < 0x80 && cell != nullptr && cell->letter == 0 && !english_signs_.contains(letter)) {
            undrawn.insert(letter);
        }
    }
    const Rule rule = sheets::rules::missing_letter.advising(
        slot == Language::english ? "Give --slot french, spanish or german." : "Use other characters.");
    if (!unstored.empty()) {
        findings.push_back(rule.as(Severity::error)
                               .in(line.place, "the game's {} texts can't have {}", title_of(slot),
                                   letters::listed(sorted_symbols(unstored))));
    } else if (!undrawn.empty()) {
        findings.push_back(rule.in(line.place, "the font lacks {}, and troupe can't paint letters for English",
                                   letters::listed(sorted_symbols(undrawn))));
    }
    return codes;
}

void choose_code_page(ModdedSubtitles& subtitles, const TranslatedLines& lines, Language slot, Findings& findings) {
    std::set<char32_t> needed;
    for (const auto& line : lines) {
        needed.insert(line.second.letters.begin(), line.second.letters.end());
    }
    const std::vector<std::string_view> kept = kept_entries(subtitles, lines, slot);
    if (!subtitles.font.is_tied_to_page() && std::all_of(kept.begin(), kept.end(), is_plain_ascii)) {
        subtitles.font.choose_page(sorted_symbols(needed));
    }
    const CodePage& page = subtitles.font.page();
    std::set<char32_t> lost = stock_letters(subtitles.all(), western_languages);
    std::erase_if(lost, [&](char32_t letter) { return page.code_of(letter) == letters::western_code(letter); });
    if (!lost.empty() && page.number() != western_code_page) {
        findings.push_back(rules::other_code_page.in(
            {subtitles.font_path},
            "the translation needs code page {}, which lacks {}. While the mod is on, the game's own French, Spanish "
            "and German may show other letters for those",
            page.number(), letters::listed(sorted_symbols(lost))));
    }
}

void encode_western(ModdedSubtitles& subtitles, TranslatedLines& lines, TranslatedLines& fillers, Language slot,
                    const sheets::Settings& settings, Findings& findings) {
    SubtitleFont& font = subtitles.font;
    sheets::Lettering lettering(font.font, font.model, subtitles.font_path, settings);

    // The other languages share the font, so no new letter may take a cell that they need.
    for (const std::string_view entry : kept_entries(subtitles, lines, slot)) {
        lettering.painter.keep(font.codes_of(entry));
    }
    const std::set<char32_t> stock = stock_letters(subtitles.all(), western_languages);
    for (const letters::Cell& cell : font.font.typeface.cells) {
        if (stock.contains(cell.letter) && !font.font.map.painted.contains(cell.code)) {
            lettering.painter.keep({cell.code});
        }
    }
    for (const TranslatedLines* texts : {&lines, &fillers}) {
        for (const auto& text : *texts) {
            lettering.painter.need(text.second.letters, {});
        }
    }
    font.store(lettering.paint(findings));

    for (auto& [i, line] : lines) {
        line.letters = lettering.encode(line.letters, {}, line.place, findings);
    }
    const std::size_t first_of_fillers = findings.size();
    for (auto& [i, filler] : fillers) {
        filler.letters = lettering.encode(filler.letters, {}, filler.place, findings);
    }
    for (Finding& finding : std::span(findings).subspan(first_of_fillers)) {
        finding.severity = Severity::warning;
    }
}

} // namespace troupe::sonic
