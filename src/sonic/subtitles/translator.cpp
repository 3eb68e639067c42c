#include "sonic/subtitles/translator.hpp"

#include "dubbing/letters/spelling.hpp"
#include "sonic/rules.hpp"
#include "sonic/subtitles/box.hpp"
#include "sonic/subtitles/lettering.hpp"

namespace troupe::sonic {
namespace {

/// The studio's converter lacks the rare characters that Microsoft added to Shift-JIS.
void warn_of_unread_characters(const ModdedSubtitles& subtitles, Findings& findings) {
    for (const Subtitle& subtitle : subtitles.all()) {
        for (const Language language : {Language::japanese, Language::english}) {
            const std::string* entry = subtitles.mod.entry(subtitle.key, language);
            if (entry != nullptr && *entry == subtitle.in(language) && entry->find("\uFFFD") != std::string::npos) {
                findings.push_back(rules::unread_character.in(
                    {"sonic.exe", subtitle_id(subtitle.key)},
                    "the {} text has a character that can't be read here, so the mod's copy lacks it",
                    title_of(language)));
                return;
            }
        }
    }
}

} // namespace

Translator::Translator(ModdedSubtitles subtitles, TranslationLanguages languages)
    : subtitles_(std::move(subtitles)), languages_(languages), slot_(slot_of_mod(subtitles_, languages)) {}

std::vector<std::string> Translator::wordings(bool as_modded) const {
    if (as_modded) {
        subtitles_.mod.require_utf8(slot_);
    }
    std::vector<std::string> texts;
    for (const Subtitle& subtitle : subtitles()) {
        const Origin origin = as_modded ? subtitles_.origin(subtitle, slot_) : Origin::game;
        texts.push_back(origin == Origin::sheet || origin == Origin::other
                            ? subtitles_.shown(subtitle, slot_)
                            : wording_of(subtitle.in(subtitle.in(source()).empty() ? Language::english : source())));
    }
    return texts;
}

letters::Pages Translator::pages(std::size_t subtitle) const {
    const Subtitle& own = subtitles()[subtitle];
    return SubtitleBox{font().font.typeface, !is_western(slot_)}.pages(
        subtitles_.codes_of(subtitles_.entry(own, slot_), slot_), subtitles_.shown(own, slot_));
}

/// What a player sees where nothing is translated: the source language, if the slot can hold that.
const std::string& Translator::fallback(const Subtitle& subtitle) const {
    const Language language = source() == Language::japanese ? Language::english : source();
    return subtitle.in(is_western(slot_) && !subtitle.in(language).empty() ? language : slot_);
}

/// The widths are estimates, so a row is also allowed to be as wide as the game's own widest.
float Translator::room() const {
    float widest = subtitle_box_width;
    for (const Language language : {slot_, Language::english}) {
        const SubtitleBox box{font().model.typeface, !is_western(language)};
        for (const Subtitle& subtitle : subtitles()) {
            widest = std::max(widest, box.width_of(subtitles_.codes_of(subtitle.in(language), language)));
        }
    }
    return widest;
}

letters::Symbols Translator::fitted(const TranslatedLine& line, float room, bool wrap, Findings& findings) const {
    const SubtitleBox box{font().font.typeface, !is_western(slot_)};
    const letters::Symbols best = box.wrapped(line.letters, room);
    const letters::Symbols& codes = wrap ? best : line.letters;
    const Rule rule =
        box.width_of(best) > room ? rules::subtitle_overflow.advising("Shorten the text.") : rules::subtitle_overflow;
    if (const std::size_t rows = rows_in(codes).size(); rows > subtitle_rows) {
        findings.push_back(
            rule.in(line.place, "the text has {} rows, and the box has room for {}", rows, subtitle_rows));
    } else if (const float width = box.width_of(codes); width > room) {
        findings.push_back(
            rule.in(line.place, "a row is about {:.0f} pixels wide, and the box has room for {:.0f}", width, room));
    }
    return codes;
}

/// An earlier sheet's lines are put in again, since the slot or the code page may be another now.
void Translator::take_earlier_lines(std::span<const sheets::SheetRow* const> rows, Language from) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (const Subtitle& subtitle = subtitles()[i];
            rows[i] == nullptr && subtitles_.origin(subtitle, from) == Origin::sheet) {
            lines_[i] = {tidied_translation(subtitles_.shown(subtitle, from)), {"the mod", subtitle_id(subtitle.key)}};
        }
    }
}

/// Gives a language back to the game, apart from what the mod's author wrote in it.
void Translator::restore(Language language, Findings& findings) {
    for (const Subtitle& subtitle : subtitles()) {
        if (subtitles_.origin(subtitle, language) != Origin::other) {
            subtitles_.set(subtitle, language, subtitle.in(language), false);
        }
    }
    if (is_western(language) && (lines_.empty() || !is_western(slot_))) {
        choose_code_page(subtitles_, {}, language, findings);
        subtitles_.mod.set_code_page(language, font().page().number());
    }
}

/// After this, the lines and the fillers hold codes.
void Translator::encode(const sheets::Settings& settings, Findings& findings) {
    if (!is_western(slot_)) {
        const TwoByteLetters two_byte(subtitles_);
        for (auto& [i, line] : lines_) {
            line.letters = two_byte.encode(line, slot_, findings);
        }
        return;
    }
    choose_code_page(subtitles_, lines_, slot_, findings);
    for (std::size_t i = 0; i < subtitles().size(); ++i) {
        const Subtitle& subtitle = subtitles()[i];
        const std::string& text = fallback(subtitle);
        const bool is_as_stored = text == subtitle.in(slot_) && font().page().number() == western_code_page;
        if (!lines_.contains(i) && subtitles_.origin(subtitle, slot_) != Origin::other && !is_as_stored &&
            !is_plain_ascii(text)) {
            fillers_[i] = {letters::symbols_of(text), {"sonic.exe", subtitle_id(subtitle.key)}};
        }
    }
    // A mod is a folder or a zip, so it always has room for the font.
    encode_western(subtitles_, lines_, fillers_, slot_, {settings.font_file, true, settings.wrap}, findings);
}

void Translator::store(bool wrap, Findings& findings) {
    const float widest = room();
    std::vector<Place> replaced;
    for (std::size_t i = 0; i < subtitles().size(); ++i) {
        const Subtitle& subtitle = subtitles()[i];
        const bool is_authors = subtitles_.origin(subtitle, slot_) == Origin::other;
        const auto line = lines_.find(i);
        if (line == lines_.end()) {
            if (const auto filler = fillers_.find(i); !is_authors) {
                subtitles_.set(subtitle, slot_,
                               filler != fillers_.end() ? font().entry_of(filler->second.letters) : fallback(subtitle),
                               false);
            }
            continue;
        }
        const letters::Symbols codes =
            with_openings_of(fallback(subtitle).empty() ? subtitle.in(Language::english) : fallback(subtitle),
                             fitted(line->second, widest, wrap, findings));
        std::string entry = is_western(slot_) ? font().entry_of(codes) : letters::text_of(codes);
        // A sheet that was filled from the mod leaves its author's texts as they are, to the last space.
        if (is_authors && tidied_translation(entry) == tidied_translation(subtitles_.entry(subtitle, slot_))) {
            continue;
        }
        replaced.insert(replaced.end(), is_authors ? 1 : 0, line->second.place);
        subtitles_.set(subtitle, slot_, std::move(entry), true);
    }
    if (!replaced.empty()) {
        findings.push_back(rules::replaced_subtitles.in(
            replaced.front(), "the translation replaces {} that the mod had in place of {}, and that no sheet made",
            counted(replaced.size(), "text"), title_of(slot_)));
    }
    for (const auto& table : subtitles_.mod.tables()) {
        subtitles_.complete(*table.first);
    }
    if (is_western(slot_)) {
        subtitles_.mod.set_code_page(slot_, font().page().number());
    }
}

Findings Translator::translate(std::span<const sheets::SheetRow* const> rows, const sheets::Settings& settings) {
    if (!subtitles_.has_stock()) {
        fail_usage("--base is a mod. Give the game or its sonic.exe as the base, and the mod with -o");
    }
    Findings findings;
    lines_ = lines_of_rows(rows, findings);
    if (lines_.empty() && subtitles_.earlier_slots().empty()) {
        return findings;
    }
    const SlotChoice choice = choose_slot(subtitles_, lines_, languages_);
    slot_ = choice.slot;
    subtitles_.mod.require_utf8(choice.earlier);
    subtitles_.mod.require_utf8(slot_);
    take_earlier_lines(rows, choice.earlier);
    if (choice.earlier != slot_ || lines_.empty()) {
        restore(choice.earlier, findings);
    }
    if (!lines_.empty()) {
        encode(settings, findings);
        store(settings.wrap, findings);
    }
    warn_of_unread_characters(subtitles_, findings);

    // What the mod had wrong before doesn't stop the translation.
    for (Finding& finding : check(subtitles_.mod)) {
        finding.severity = Severity::warning;
        findings.push_back(std::move(finding));
    }
    return findings;
}

std::vector<Output> Translator::changes(Ini& mod) {
    std::vector<Output> files = subtitles_.mod.changes(mod);
    for (Output& file : font().changes()) {
        files.push_back(std::move(file));
    }
    return files;
}

} // namespace troupe::sonic
