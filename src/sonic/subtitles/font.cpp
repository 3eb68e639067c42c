#include "sonic/subtitles/font.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/text/unicode.hpp"
#include "dubbing/letters/spelling.hpp"
#include "sonic/subtitles/glyphs.hpp"

namespace troupe::sonic {
namespace {

constexpr std::string_view painted_letters_place = "troupe_letters.json";

// The font stores no widths, so these are estimates. Without a font, a row holds the 41 letters of the game's longest.
constexpr int glyph_gap = 2;
constexpr int usual_advance = 12;

/// `drawn` is the letter that the cell would show if it weren't blank.
letters::Cell cell_in_font(ByteView font, std::uint8_t code, char32_t drawn, const CodePage& page) {
    const letters::Area ink = columns_of(glyph_in(font, code));
    const char32_t meant = page.letter_of(code);
    const bool is_usable = drawn == meant && (ink.width > 0 || font.empty());
    const bool is_spare = code >= 0x80 && meant != 0 && meant != U'\u00A0' && meant != U'\u00AD';
    const letters::Spare spare = is_usable ? letters::Spare::reluctantly : letters::Spare::first;
    return {.code = code,
            .letter = is_usable ? meant : 0,
            .area = area_of_glyph(code),
            .advance = ink.width > 0 ? ink.x + ink.width + glyph_gap : usual_advance,
            .spare = is_spare ? spare : letters::Spare::never,
            .meant_for = meant};
}

} // namespace

SubtitleFont::SubtitleFont(const std::optional<File>& game, const ModFiles& mod, const CodePage& page)
    : page_(page), drawn_page_(page), game_(read_font_file(game)),
      before_(read_font_file(mod(std::string(font_place)))) {
    const std::optional<File> list = before_.empty() ? std::nullopt : mod(std::string(painted_letters_place));
    if (list) {
        map_before_ = within(list->path(), [&] { return letters::read_letter_map(read_text(*list)); });
    }
    is_of_troupe_ = list.has_value();
    before_ = before_.empty() ? game_ : before_;
    now_ = before_;
    font = {typeface_now(), map_before_};

    model = game_.empty() ? font : letters::GameFont{};
    model.typeface.picture = picture_of_font(game_.empty() ? now_ : game_, true);
    const CodePage western(western_code_page);
    for (std::size_t i = ' ' + 1; !game_.empty() && i < glyph_count; ++i) {
        const auto code = static_cast<std::uint8_t>(i);
        model.typeface.cells.push_back(cell_in_font(game_, code, western.letter_of(code), western));
    }
}

/// Without the game's font to compare, one that troupe painted is taken to have the game's letters in its other cells.
bool SubtitleFont::is_redrawn(std::uint8_t code) const {
    return !(game_.empty() && is_of_troupe_) && glyph_in(now_, code) != glyph_in(game_, code);
}

letters::Typeface SubtitleFont::typeface_now() const {
    letters::Typeface typeface{picture_of_font(now_, false)};
    for (std::size_t i = ' ' + 1; i < glyph_count; ++i) {
        const auto code = static_cast<std::uint8_t>(i);
        const char32_t drawn = is_redrawn(code) ? drawn_page_.letter_of(code) : letters::western_letter(code);
        typeface.cells.push_back(cell_in_font(now_, code, drawn, page_));
    }
    return typeface;
}

bool SubtitleFont::is_tied_to_page() const {
    return page_.number() != western_code_page &&
           std::any_of(font.typeface.cells.begin(), font.typeface.cells.end(), [&](const letters::Cell& cell) {
               return is_redrawn(cell.code) && !font.map.painted.contains(cell.code);
           });
}

void SubtitleFont::choose_page(std::u32string_view needed) {
    const bool has_drawings = std::any_of(font.map.painted.begin(), font.map.painted.end(), [](const auto& painted) {
        return painted.second.maker == letters::Maker::artist;
    });
    const CodePage page = code_page_for(needed, has_drawings ? page_ : CodePage(western_code_page));
    if (page.number() == page_.number()) {
        return;
    }
    page_ = page;
    std::erase_if(font.map.painted, [&](const auto& painted) {
        const bool is_undone = painted.second.maker != letters::Maker::artist && !game_.empty();
        if (is_undone) {
            set_glyph(now_, painted.first, glyph_in(game_, painted.first));
        }
        return is_undone || page.letter_of(painted.first) == 0;
    });
    font.typeface = typeface_now();
}

void SubtitleFont::store(std::span<const std::uint8_t> codes) {
    if (codes.empty()) {
        return;
    }
    const int margin = columns_of(glyph_in(now_, 'H')).x;
    for (const std::uint8_t code : codes) {
        const Glyph glyph = glyph_of_ink(letters::Ink(font.typeface.picture, area_of_glyph(code)));
        const auto painted = font.map.painted.find(code);
        const bool is_ours = painted != font.map.painted.end() && painted->second.maker != letters::Maker::artist;
        set_glyph(now_, code, is_ours ? starting_at(glyph, margin) : glyph);
    }
    font.typeface = typeface_now();
}

letters::Symbols SubtitleFont::codes_of(std::string_view entry) const {
    letters::Symbols codes = letters::symbols_of(entry);
    for (char32_t& code : codes) {
        code = page_.code_of(code).value_or('?');
    }
    return codes;
}

std::string SubtitleFont::entry_of(const letters::Symbols& codes) const {
    std::string entry;
    for (const char32_t code : codes) {
        const char32_t letter = page_.letter_of(static_cast<std::uint8_t>(code));
        append_utf8(entry, letter != 0 ? letter : U'?');
    }
    return entry;
}

std::string SubtitleFont::shown_for(std::string_view entry) const {
    letters::Symbols shown = letters::symbols_of(entry);
    for (char32_t& letter : shown) {
        const auto painted = font.map.painted.find(page_.code_of(letter).value_or(0));
        letter = painted != font.map.painted.end() && letter > U' ' ? painted->second.letter : letter;
    }
    return letters::text_of(shown);
}

std::vector<Output> SubtitleFont::changes() const {
    if (now_ == before_ && font.map == map_before_) {
        return {};
    }
    return {{std::string(font_place), now_},
            {std::string(painted_letters_place), to_bytes(letters::write_letter_map(font.map))}};
}

} // namespace troupe::sonic
