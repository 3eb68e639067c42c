#include "jstudio/font/western_font.hpp"

#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "dubbing/letters/spelling.hpp"
#include "jstudio/font/bfn.hpp"

#include <array>

namespace troupe::jstudio {
namespace {

namespace letters = dubbing::letters;

/// From code 0x20 on.
constexpr auto stock_advances = std::to_array<std::uint8_t>({
    11, 8,  10, 17, 18, 22, 19, 10, 11, 11, 12, 18, 10, 17, 15, 12, 23, 16, 18, 19, 21, 19, 19, 19, 21, 21, 6,  8,
    15, 17, 16, 16, 23, 23, 20, 21, 21, 18, 17, 22, 19, 9,  17, 19, 17, 23, 19, 23, 19, 23, 21, 19, 19, 19, 21, 26,
    19, 21, 19, 10, 18, 10, 14, 16, 9,  17, 18, 17, 17, 18, 13, 19, 17, 9,  9,  17, 9,  23, 17, 19, 18, 17, 12, 17,
    13, 17, 17, 23, 15, 17, 17, 10, 10, 10, 18, 16, 12, 12, 8,  14, 15, 24, 17, 15, 15, 26, 19, 13, 19, 12, 19, 12,
    12, 9,  9,  15, 15, 18, 27, 28, 20, 25, 17, 13, 18, 12, 17, 21, 12, 8,  17, 19, 12, 20, 8,  18, 18, 24, 12, 21,
    22, 23, 25, 27, 10, 22, 16, 15, 17, 18, 18, 18, 12, 9,  13, 21, 12, 12, 12, 20, 23, 23, 23, 23, 23, 23, 22, 22,
    19, 19, 19, 19, 12, 12, 13, 13, 23, 19, 23, 23, 23, 23, 23, 19, 24, 19, 19, 19, 19, 21, 18, 17, 17, 17, 17, 17,
    17, 17, 19, 17, 19, 19, 19, 19, 15, 15, 15, 15, 12, 20, 20, 20, 20, 20, 20, 20, 22, 17, 17, 17, 18, 18, 18, 17,
});

constexpr std::u32string_view stock_blanks = U"\u007F€\u0081\u008D\u008F\u0090\u009D¤ª¸¼½¾ð";

/// What the game's own French and Spanish need.
constexpr std::u32string_view stock_needs = U"Œ—œ¡«°º»¿ÀÁÇÉÊÍÑÓÚàáâçèéêíîïñóôùúûü";

/// The font has Windows-1252, except that two letters have each other's place.
void name_cells(letters::Typeface& typeface) {
    for (letters::Cell& cell : typeface.cells) {
        const char32_t letter = letters::western_letter(cell.code);
        const bool is_space = letter == U' ' || letter == U'\u00A0';
        const bool is_blank = typeface.has_picture()
                                  ? letters::Ink(typeface.picture, cell.area, true).bounds(0).width == 0
                                  : stock_blanks.find(letter) != letters::Symbols::npos;
        cell.letter = is_blank && !is_space ? 0 : letter == U'Ô' ? U'Õ' : letter == U'Õ' ? U'Ô' : letter;
        if (cell.code >= 0x7F && !is_space) {
            const bool is_needed = stock_needs.find(letter) != letters::Symbols::npos;
            cell.spare = is_blank    ? letters::Spare::first
                         : is_needed ? letters::Spare::reluctantly
                                     : letters::Spare::second;
        }
    }
}

std::optional<Package::Part> font_part(const Package& package) {
    const std::vector<Package::Part> parts = package.parts();
    const auto found = std::find_if(parts.begin(), parts.end(),
                                    [](const Package::Part& part) { return extension_of(part.name) == "bfn"; });
    return found != parts.end() ? std::optional(*found) : std::nullopt;
}

std::string letter_map_file() {
    return std::string(letters::letter_map_name) + ".json";
}

} // namespace

letters::GameFont stock_western_font() {
    constexpr int cell_size = 28;
    letters::GameFont font;
    for (std::size_t i = 0; i < stock_advances.size(); ++i) {
        font.typeface.cells.push_back({.code = static_cast<std::uint8_t>(' ' + i),
                                       .area = {0, 0, cell_size, cell_size},
                                       .advance = stock_advances.at(i)});
    }
    name_cells(font.typeface);
    return font;
}

bool has_font(const Package& package) {
    return font_part(package).has_value();
}

letters::GameFont read_western_font(const Package& package) {
    const std::optional<Package::Part> part = font_part(package);
    if (!part) {
        fail("it holds no .bfn font");
    }
    letters::GameFont font{within(printable(part->name), [&] { return read_bfn(package.read(*part)); })};
    name_cells(font.typeface);
    const std::vector<Package::Part> parts = package.parts();
    if (const auto* map = find_named(parts, letter_map_file())) {
        font.map = letters::read_letter_map(as_text(package.read(*map)));
    }
    return font;
}

void store_western_font(Package& package, letters::GameFont& font, std::span<const std::uint8_t> codes) {
    const Package::Part part = font_part(package).value();
    Bytes bytes = package.read(part);
    repaint_bfn(bytes, font.typeface, codes);
    package.replace(part, std::move(bytes));
    if (font.map != letters::LetterMap{}) {
        put_file(package.rarc.value(), letter_map_file(), to_bytes(letters::write_letter_map(font.map)));
    }
    font = read_western_font(package);
}

} // namespace troupe::jstudio
