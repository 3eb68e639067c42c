#include "sonic/subtitles/box.hpp"

#include "core/text/text.hpp"

namespace troupe::sonic {
namespace {

constexpr float subtitle_box_height = 52;
constexpr float subtitle_row_height = 24;
constexpr char32_t centring_code = 7;
constexpr int space_advance = 8;

/// troupe doesn't read the Japanese font. A row holds the 19 characters of the game's longest.
const letters::Typeface& two_byte_typeface() {
    static const letters::Typeface typeface{.cells = {{.code = 1, .area = {0, 0, 24, 24}, .advance = 26}}};
    return typeface;
}

letters::PageLine set_row(const SubtitleBox& box, std::u32string_view row) {
    letters::PageLine line;
    for (const char32_t code : row) {
        const bool is_wide = box.has_two_byte_letters && code >= 0x80;
        const letters::Typeface& typeface = is_wide ? two_byte_typeface() : box.typeface;
        if (const letters::Cell* cell = typeface.cell_of(is_wide ? 1 : code)) {
            line.marks.push_back(
                {&typeface, cell, {line.width, 0, subtitle_row_height, subtitle_row_height}, {255, 255, 255}});
            line.width += static_cast<float>(cell->advance);
        } else if (code == U' ') {
            line.width += static_cast<float>(typeface.has_picture() ? space_advance : typeface.cells.front().advance);
        }
    }
    return line;
}

} // namespace

std::vector<std::u32string_view> rows_in(std::u32string_view text) {
    std::vector<std::u32string_view> rows;
    for (std::size_t start = 0; start <= text.size(); start += rows.back().size() + 1) {
        rows.push_back(text.substr(start, text.find(U'\n', start) - start));
    }
    return rows;
}

float SubtitleBox::width_of(std::u32string_view codes) const {
    float widest = 0;
    for (const std::u32string_view row : rows_in(codes)) {
        widest = std::max(widest, set_row(*this, row).width);
    }
    return widest;
}

letters::Symbols SubtitleBox::wrapped(const letters::Symbols& codes, float room) const {
    if (rows_in(codes).size() <= subtitle_rows && width_of(codes) <= room) {
        return codes;
    }
    letters::Symbols row = codes;
    std::replace(row.begin(), row.end(), U'\n', U' ');
    row.erase(std::unique(row.begin(), row.end(), [](char32_t a, char32_t b) { return a == U' ' && b == U' '; }),
              row.end());
    const float whole = width_of(row);
    const float space = width_of(U" ");
    std::optional<std::size_t> best;
    float narrowest = whole;
    float before = 0;
    for (std::size_t at = 0; whole > room && at < row.size(); ++at) {
        if (const float widest = std::max(before, whole - before - space); row[at] == U' ' && widest < narrowest) {
            best = at;
            narrowest = widest;
        }
        before += width_of(row.substr(at, 1));
    }
    return best ? row.replace(*best, 1, 1, U'\n') : row;
}

letters::Pages SubtitleBox::pages(const letters::Symbols& codes, std::string_view words) const {
    letters::Pages pages{"the subtitles' box, with estimated letter widths",
                         subtitle_box_width,
                         subtitle_box_height,
                         {16, 40, 112},
                         {{}}};
    const std::vector<std::string_view> word_rows = split(words, '\n');
    std::vector<letters::PageLine>& lines = pages.screens.front();
    for (const std::u32string_view row : rows_in(codes)) {
        letters::PageLine line = set_row(*this, row);
        line.words = lines.size() < word_rows.size() ? word_rows[lines.size()] : "";
        const float left = codes.starts_with(centring_code) ? std::max((subtitle_box_width - line.width) / 2, 0.0F) : 0;
        for (letters::Mark& mark : line.marks) {
            mark.frame.x += static_cast<float>(static_cast<int>(left));
            mark.frame.y = 2 + subtitle_row_height * static_cast<float>(lines.size());
        }
        lines.push_back(std::move(line));
    }
    return pages;
}

} // namespace troupe::sonic
