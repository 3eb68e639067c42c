#include "sonic/subtitles/modded.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "dubbing/letters/spelling.hpp"

namespace troupe::sonic {
namespace {

std::string ascii_words_of(std::string text) {
    std::erase_if(text, [](char c) { return !is_digit(c) && (c < 'A' || c > 'Z') && (c < 'a' || c > 'z'); });
    return text;
}

/// In a copy, what isn't ASCII may have another code, or a plainer form.
bool is_copy_of(const std::string& entry, const std::string& stock) {
    return entry == stock ||
           (!is_plain_ascii(stock) && !ascii_words_of(stock).empty() && ascii_words_of(entry) == ascii_words_of(stock));
}

} // namespace

bool is_plain_ascii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

ModdedSubtitles::ModdedSubtitles(std::vector<Subtitle> stock, const std::optional<File>& game_font,
                                 const ModFiles& files, const Ini& ini)
    : mod(files, ini), font(game_font, files, within(mod.path(), [&] { return CodePage(mod.code_page_of_font()); })),
      font_path(game_font ? game_font->path() : std::string(font_place)), all_(std::move(stock)),
      has_stock_(!all_.empty()), earlier_slots_(mod.languages_from_sheets()) {
    for (const auto& table : mod.tables()) {
        for (std::size_t i = 0; !has_stock_ && i < table.first->length; ++i) {
            all_.push_back({{table.first, i}});
        }
    }
}

const std::string& ModdedSubtitles::entry(const Subtitle& subtitle, Language language) const {
    const std::string* own = mod.entry(subtitle.key, language);
    return own != nullptr ? *own : subtitle.in(language);
}

Origin ModdedSubtitles::origin(const Subtitle& subtitle, Language language) const {
    if (mod.is_from_sheet(subtitle.key, language)) {
        return Origin::sheet;
    }
    const std::string& own = entry(subtitle, language);
    if (own == subtitle.in(language)) {
        return Origin::game;
    }
    const bool is_filler = !own.empty() && std::count(earlier_slots_.begin(), earlier_slots_.end(), language) > 0 &&
                           std::any_of(subtitle.stock.begin() + 1, subtitle.stock.end(),
                                       [&](const std::string& stock) { return is_copy_of(own, stock); });
    return is_filler && is_western(language) ? Origin::filler : Origin::other;
}

std::string ModdedSubtitles::shown(const Subtitle& subtitle, Language language) const {
    const std::string& own = entry(subtitle, language);
    return wording_of(is_western(language) ? font.shown_for(own) : own);
}

letters::Symbols ModdedSubtitles::codes_of(std::string_view entry, Language language) const {
    return is_western(language) ? font.codes_of(entry) : letters::symbols_of(entry);
}

void ModdedSubtitles::set(const Subtitle& subtitle, Language language, std::string entry, bool is_from_sheet) {
    if (is_from_sheet || mod.is_from_sheet(subtitle.key, language) || entry != this->entry(subtitle, language)) {
        complete(*subtitle.key.table);
        mod.set(subtitle.key, language, std::move(entry), is_from_sheet);
    }
}

void ModdedSubtitles::complete(const SubtitleTable& table) {
    const auto first = std::partition_point(all_.begin(), all_.end(),
                                            [&](const Subtitle& subtitle) { return subtitle.key.table < &table; });
    if (first == all_.end() || first->key.table != &table) {
        return;
    }
    for (const auto& language : language_names) {
        if (mod.entry({&table, table.length - 1}, language.value) == nullptr) {
            std::vector<std::string> stock;
            for (const Subtitle& subtitle : std::span(&*first, table.length)) {
                stock.push_back(subtitle.in(language.value));
            }
            mod.complete(table, language.value, stock);
        }
    }
}

} // namespace troupe::sonic
