#include "evilengine/text/fonts.hpp"

#include "core/text/names.hpp"
#include "dubbing/letters/spelling.hpp"
#include "evilengine/renderware/texture.hpp"
#include "evilengine/text/font_texture.hpp"
#include "evilengine/text/text_asset.hpp"

namespace troupe::evilengine::texts {
namespace {

/// The game's program has these lists. Character i lies in column i mod `across`.
struct FontLayout {
    std::string_view name;
    AssetId texture;
    letters::Area first_cell;
    int across;
    int gap;
    std::u32string_view characters;
};

constexpr std::size_t fixed_width_font = 2;

constexpr auto font_layouts = std::to_array<FontLayout>({
    {"font1_sb",
     0xD4695054,
     {0, 0, 18, 22},
     14,
     0,
     U"~{}#ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?!.,-:_\"'&()<>/%üûùâäàêèéîöôçß+"},
    {"font_sb",
     0x6B31F46F,
     {0, 0, 18, 22},
     14,
     1,
     U"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789?!.,;:+-=/&()%\"'_<>*[]"
     U"ÜÛÙÂÄÀÊÈÉÎÖÔÇßüûùâäàêèéîöôç~©®™@|"},
    {"2", 0xD4695054, {148, 232, 6, 8}, 18, 0, U"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ,./*+-=:;%<>[]|()_"},
    {"font_numbers", 0x1C27F532, {0, 0, 32, 32}, 4, 0, U"1234567890/"},
});

/// The later games add these to font 0, and draw both cases with them.
constexpr std::u32string_view later_capitals = U"ÜÛÙÂÄÀÊÈÉÎÖÔÇ";

/// Font 0 on the Xbox, in the order of its list. 0 is a blank cell.
constexpr auto stock_widths = std::to_array<std::uint8_t>({
    11, 0,  0,  0,  10, 9,  9,  9,  9,  8,  9,  10, 5,  10, 10, 7,  11, 10, 10, 8,  10, 9,  9,  8,  10, 10, 12, 9,
    9,  10, 10, 5,  11, 9,  11, 10, 10, 8,  11, 10, 11, 4,  4,  4,  6,  4,  14, 5,  5,  12, 6,  6,  9,  9,  9,  12,
    12, 10, 10, 10, 12, 11, 10, 10, 10, 10, 12, 10, 12, 12, 17, 12, 10, 10, 10, 12, 11, 10, 10, 10, 10, 12, 10, 12,
});

/// What the engine measures for a cell without ink.
constexpr int blank_width = 238;

/// In the order in which they are given up. Font 1 has the accents too, but neither # nor }.
constexpr std::u32string_view spare_accents = U"ÛÙÎÔÈÂÊÄÖÀßÇÜÉ";
constexpr std::u32string_view spare_blanks = U"#}";
constexpr std::u32string_view spare_signs = U"~_®<>&+QZJWVFGYDULXKRNSIBPMHCOATE";

letters::Spare spare_of(char32_t character) {
    const auto is_among = [&](std::u32string_view set) {
        return set.find(letters::capital(character)) != Symbols::npos;
    };
    if (is_among(spare_accents)) {
        return letters::Spare::first;
    }
    if (is_among(spare_blanks)) {
        return letters::Spare::second;
    }
    return is_among(spare_signs) ? letters::Spare::reluctantly : letters::Spare::never;
}

Symbols characters_of(std::size_t font, Game game) {
    Symbols characters(font_layouts.at(font).characters);
    if (font == 0 && has_two_byte_codes(game)) {
        std::replace(characters.begin(), characters.end(), U'_', U'®');
        characters += later_capitals;
    }
    return font == 3 && has_two_byte_codes(game) ? characters.substr(0, 10) : characters;
}

letters::Typeface stock_typeface(std::size_t font, Game game) {
    const FontLayout& layout = font_layouts.at(font);
    const Symbols characters = characters_of(font, game);
    letters::Typeface typeface{.capitals_only = font == 0 || font == fixed_width_font};
    for (std::size_t i = 0; i < characters.size(); ++i) {
        const char32_t character = characters[i];
        const char32_t upper = letters::capital(character);
        if (typeface.capitals_only && upper != character && characters.find(upper) != Symbols::npos) {
            continue; // The capital's cell has taken its code.
        }
        letters::Cell cell{
            .code = letters::western_code(character).value_or(0), .letter = character, .area = layout.first_cell};
        if (typeface.capitals_only && letters::small(character) != character) {
            cell.lower_code = letters::western_code(letters::small(character)).value_or(0);
        }
        cell.area.x += static_cast<int>(i) % layout.across * cell.area.width;
        cell.area.y += static_cast<int>(i) / layout.across * cell.area.height;
        cell.advance = font == 0                  ? stock_widths.at(i)
                       : font == fixed_width_font ? cell.area.width
                                                  : cell.area.width * 3 / 5;
        if (font == 0) {
            cell.letter = cell.advance == 0 ? 0 : character == U'~' ? U'™' : character == U'_' ? U'®' : character;
            cell.spare = spare_of(character);
        }
        typeface.cells.push_back(cell);
    }
    return typeface;
}

/// The engine's own measure, from the first column with ink to the last.
letters::Area inked_columns(const image::Image& picture, letters::Area cell) {
    const auto corner = letters::pixel_at(picture, cell.x, cell.y);
    const bool goes_by_alpha = corner[0] >= 240 && corner[0] == corner[1] && corner[0] == corner[2];
    letters::Ink ink(cell.width, 1);
    for (int i = 0; i < cell.width * cell.height; ++i) {
        const auto pixel = letters::pixel_at(picture, cell.x + i % cell.width, cell.y + i / cell.width);
        ink.add(i % cell.width, 0, pixel[goes_by_alpha ? 3 : 0]);
    }
    return ink.bounds();
}

} // namespace

Fonts::Fonts(Game game) {
    for (std::size_t font = 0; font < count; ++font) {
        fonts_.at(font).typeface = stock_typeface(font, game);
        std::vector<letters::Cell>& cells = fonts_.at(font).typeface.cells;
        const Symbols order = Symbols(spare_accents) + Symbols(spare_blanks) + Symbols(spare_signs);
        const auto rank = [&](const letters::Cell& cell) {
            return order.find(letters::capital(letters::western_letter(cell.code)));
        };
        std::stable_sort(cells.begin(), font == 0 ? cells.end() : cells.begin(),
                         [&](const letters::Cell& a, const letters::Cell& b) { return rank(a) < rank(b); });
        for (std::size_t i = 0; i < cells.size(); ++i) {
            cell_numbers_.at(font).at(cells[i].code) = cell_numbers_.at(font).at(cells[i].lower_code) =
                static_cast<std::uint8_t>(i + 1);
            cells[i].advance = cells[i].advance == 0 ? blank_width : cells[i].advance;
        }
    }
}

Fonts::Fonts(const Archive& archive) : Fonts(archive.game) {
    for (std::size_t font = 0; font < count; ++font) {
        const Asset* asset = archive.find(font_layouts.at(font).texture);
        if (asset == nullptr) {
            continue;
        }
        const Bytes& texture = textures_[asset->id] = asset->data.read();
        letters::Typeface& typeface = fonts_.at(font).typeface;
        within(printable(asset->name), [&] {
            typeface.picture = read_font_texture(texture);
            for (const letters::Cell& cell : typeface.cells) {
                if (cell.area.x + cell.area.width > static_cast<int>(typeface.picture.width) ||
                    cell.area.y + cell.area.height > static_cast<int>(typeface.picture.height)) {
                    fail("the texture is too small for the font's cells");
                }
            }
        });
        measure(font);
    }
    if (const Asset* map = archive.find(letter_map_id)) {
        fonts_[0].map = letters::read_letter_map(text_of(*map, endian_of(archive.platform)));
    }
}

bool Fonts::are_in(const Archive& archive) {
    const Asset* texture = archive.find(font_layouts.front().texture);
    return texture != nullptr && texture->type == renderware::texture_type;
}

std::size_t Fonts::number_of(std::string_view name) {
    if (name.empty() || (name.size() == 1 && name[0] >= '0' && name[0] < '4')) {
        return name.empty() ? 0 : static_cast<std::size_t>(name[0] - '0');
    }
    return static_cast<std::size_t>(&select_named(font_layouts, name, "font") - font_layouts.data());
}

const letters::Cell* Fonts::cell(std::size_t font, char32_t code) const {
    const std::size_t number = code > 0 && code < 256 ? cell_numbers_.at(font).at(code) : 0;
    return number > 0 ? &fonts_.at(font).typeface.cells[number - 1] : nullptr;
}

float Fonts::advance(std::size_t font, char32_t code) const {
    if (code == U' ' || code == U'\t' || code >= 256) {
        return font == fixed_width_font || code >= 256 ? 1 : 0.5F;
    }
    const letters::Cell* found = cell(font, code);
    const int gap = font_layouts.at(font).gap;
    return found == nullptr ? 0
                            : static_cast<float>(found->advance + gap) / static_cast<float>(found->area.width + gap);
}

void Fonts::measure(std::size_t font) {
    letters::Typeface& typeface = fonts_.at(font).typeface;
    for (letters::Cell& cell : font == fixed_width_font ? std::span<letters::Cell>() : std::span(typeface.cells)) {
        const letters::Area ink = inked_columns(typeface.picture, cell.area);
        cell.left = ink.x;
        cell.advance = ink.width > 0 ? ink.width : blank_width;
        cell.letter = ink.width > 0 ? cell.letter : 0;
    }
}

void Fonts::follow_font_0(std::span<const std::uint8_t> codes, const Fonts& model, const letters::FontFile* file) {
    letters::Typeface& typeface = fonts_[1].typeface;
    if (codes.empty() || !typeface.has_picture()) {
        return;
    }
    const letters::LetterSource source(model[1], file);
    for (const std::uint8_t code : codes) {
        const char32_t letter = fonts_[0].map.painted.at(code).letter;
        const std::uint8_t lower_code = cell(0, code)->lower_code;
        // Where one code serves both cases, most Latin text is small. Cyrillic borrows capitals, so it is capital.
        const char32_t lower = letters::has_latin_twins(letter) ? letter : letters::small(letter);
        for (const auto& [own_code, own] : {std::pair(code, lower_code != 0 ? letter : lower), {lower_code, lower}}) {
            const letters::Cell* target = cell(1, own_code);
            if (const auto shape = target != nullptr ? source.draw(own) : std::nullopt) {
                letters::paint_cell(typeface, target->area, shape->ink);
            }
        }
    }
    store(1);
}

void Fonts::store(std::size_t font) {
    const AssetId id = font_layouts.at(font).texture;
    write_font_texture(textures_.at(id), fonts_.at(font).typeface.picture);
    for (std::size_t each = 0; each < count; ++each) {
        if (font_layouts.at(each).texture == id) {
            fonts_.at(each).typeface.picture = read_font_texture(textures_.at(id));
            measure(each);
        }
    }
}

std::vector<NewAsset> Fonts::assets(Endian endian) const {
    std::vector<NewAsset> all;
    all.reserve(textures_.size() + 1);
    for (const auto& [id, data] : textures_) {
        all.push_back({id, renderware::texture_type, "", data});
    }
    if (fonts_[0].map != letters::LetterMap{}) {
        all.push_back({letter_map_id, text_type, std::string(letters::letter_map_name),
                       text_asset_of(letters::write_letter_map(fonts_[0].map), endian)});
    }
    return all;
}

} // namespace troupe::evilengine::texts
