#include "dubbing/letters/pages.hpp"
#include "dubbing/letters/painter.hpp"
#include "dubbing/letters/spelling.hpp"
#include "support/support.hpp"

namespace troupe::dubbing::letters {
namespace {

constexpr int cell_side = 24;

Ink ink_of(std::initializer_list<Area> boxes) {
    Ink ink(cell_side, cell_side);
    for (const Area& box : boxes) {
        for (int i = 0; i < box.width * box.height; ++i) {
            ink.add(box.x + i % box.width, box.y + i / box.width, 1);
        }
    }
    return ink;
}

/// Letters of blocks, which stand on row 18.
std::optional<Ink> block_letter(char32_t letter) {
    const std::map<char32_t, Ink> all{
        {U'H', ink_of({{6, 6, 2, 12}, {14, 6, 2, 12}, {6, 11, 10, 2}})},
        {U'a', ink_of({{8, 10, 8, 8}})},
        {U'o', ink_of({{8, 10, 8, 8}})},
        {U'l', ink_of({{10, 6, 2, 12}})},
        {U'j', ink_of({{10, 6, 2, 2}, {10, 10, 2, 10}})},
        {U',', ink_of({{10, 16, 2, 4}})},
        {U':', ink_of({{4, 10, 2, 2}, {4, 16, 2, 2}})},
    };
    return all.contains(letter) ? std::optional(all.at(letter)) : std::nullopt;
}

std::optional<Ink> built(char32_t letter) {
    return build_letter(letter, block_letter, style_of(block_letter(U'H').value()));
}

/// With the block letters, and after them the spare cells `é`, `ñ` and `#`, which are blank.
GameFont block_font(int outline = 0) {
    constexpr std::u32string_view characters = U"Haoléñ#";
    GameFont font{{.picture = {"", cell_side * characters.size(), cell_side}, .outline = outline}};
    Typeface& typeface = font.typeface;
    typeface.picture.rgba.resize(std::size_t{4} * typeface.picture.width * cell_side);
    for (const char32_t character : characters) {
        const std::optional<Ink> ink = block_letter(character);
        const Area area{cell_side * static_cast<int>(typeface.cells.size()), 0, cell_side, cell_side};
        typeface.cells.push_back({.code = static_cast<std::uint8_t>(character),
                                  .letter = ink ? character : 0,
                                  .area = area,
                                  .advance = 12,
                                  .spare = ink ? Spare::never : Spare::first});
        paint_cell(typeface, area, ink.value_or(ink_of({})));
    }
    return font;
}

Painting painted_for(GameFont& font, const Symbols& text) {
    const GameFont model = block_font();
    Painter painter(font);
    painter.need(text, {});
    return painter.paint(LetterSource(model, nullptr));
}

Bytes colour_at(const image::Image& picture, int x, int y) {
    const auto pixel = pixel_at(picture, x, y);
    return {pixel.begin(), pixel.end()};
}

TEST(BuiltLetters, HaveTheirMarksWhereTheyBelong) {
    for (const char32_t letter : std::u32string_view(U"ąạ")) {
        const Area bounds = built(letter).value().bounds();
        EXPECT_EQ(bounds.y, 10) << "the letter stays in its place";
        EXPECT_GT(bounds.y + bounds.height, 19);
    }
    EXPECT_GT(built(U'ą')->at(14, 19), built(U'ạ')->at(14, 19)) << "an ogonek hangs at the right";
    EXPECT_GT(built(U'ł')->bounds().width, 4);
    EXPECT_EQ(built(U'ł')->bounds().height, 12);
    EXPECT_GT(built(U'ø')->at(7, 17), 0.5F) << "the slash starts below on the left";
    EXPECT_LT(built(U'ø')->at(7, 10), 0.1F);
    EXPECT_GT(built(U'ĵ')->bounds().width, 4);
}

TEST(BuiltLetters, OrdinalsAreRaisedAndASemicolonJoinsTwoSigns) {
    for (const char32_t letter : std::u32string_view(U"ªº")) {
        const Area bounds = built(letter).value().bounds();
        EXPECT_EQ(std::pair(bounds.y, bounds.height), std::pair(6, 7));
    }
    const Ink sign = built(U';').value();
    EXPECT_EQ((std::array{sign.at(10, 10), sign.at(10, 13), sign.at(10, 19), sign.at(4, 10)}),
              (std::array{1.0F, 0.0F, 1.0F, 0.0F}));
}

TEST(BuiltLetters, NeedAllOfTheirParts) {
    for (const char32_t letter : std::u32string_view(U"¿ªơH")) { // There is no shape for a horn, and H has no parts.
        const OwnLetters only = [](char32_t part) { return part == U'a' ? std::nullopt : block_letter(part); };
        EXPECT_FALSE(build_letter(letter, only, style_of(block_letter(U'H').value()))) << text_of({&letter, 1});
    }
    for (const char32_t absent : std::u32string_view(U",:")) {
        const OwnLetters others = [&](char32_t part) { return part == absent ? std::nullopt : block_letter(part); };
        EXPECT_FALSE(build_letter(U';', others, {}));
    }
}

TEST(Painter, GivesALetterTheCellThatIsMeantForItOrThatHasItsCode) {
    GameFont font = block_font();
    font.typeface.cells.back().meant_for = U'ł';
    font.typeface.cells[4].code = 0xF3;
    std::swap(font.typeface.cells[4], font.typeface.cells[5]);
    EXPECT_EQ(painted_for(font, U"ół}").codes, (Bytes{'#', 0xF3}));
    EXPECT_EQ(Alphabet(font.typeface, font.map).encode(U"łó", {}).codes, U"#ó");

    // Only one cell is still free, so a second new letter takes that of an earlier one.
    EXPECT_EQ(painted_for(font, U"ąáó").displaced, U"ł");
    EXPECT_EQ(painted_for(font, U"àâäã").lacking, 1U);
}

TEST(Painter, GivesLettersTheOutlineOfTheirFont) {
    const GameFont font = block_font(2);
    EXPECT_EQ(colour_at(font.typeface.picture, 6, 8), (Bytes{255, 255, 255, 255}));
    const Bytes beside = colour_at(font.typeface.picture, 5, 8);
    EXPECT_TRUE(beside[0] == 0 && beside[3] > 128) << "black, and mostly solid";
    EXPECT_EQ(colour_at(font.typeface.picture, 2, 8)[3], 0);
}

TEST(FontPictures, KeepTheirSizeTheirAlphaAndTheColourOfClearPixels) {
    GameFont font = block_font(1);
    painted_for(font, U"á");
    const std::uint8_t code = font.map.painted.begin()->first;
    image::Image picture = font.typeface.picture;
    std::fill(picture.rgba.begin(), picture.rgba.end(), 255);
    EXPECT_TRUE(test::fails_with("has no transparency", [&] { take_picture(font, picture); }));
    EXPECT_TRUE(test::fails_with("has 1 × 24 pixels", [&] { take_picture(font, {"", 1, cell_side}); }));

    picture = font.typeface.picture;
    const int inked = font.typeface.cell_of(code)->area.x + 10;
    pixel_at(picture, inked, 14)[3] = 0;
    EXPECT_EQ(take_picture(font, picture), Bytes{code});
    EXPECT_EQ(colour_at(font.typeface.picture, inked, 14), Bytes(4));
    EXPECT_EQ(font.map.painted.at(code).maker, Maker::artist);
}

TEST(Pages, DrawOutlinesAndBlocksForAFontThatIsNotInHand) {
    constexpr int margin = 14;
    const Typeface outlined = block_font(2).typeface;
    const Typeface widths{.cells = outlined.cells};
    const auto drawn = [&](const Typeface& typeface, Frame frame) {
        const Mark mark{&typeface, typeface.cells.data(), frame, {255, 0, 0}};
        return draw_pages({"", 30, 30, {255, 255, 255}, {{{"H", 24, {mark}}}}});
    };
    const Frame whole{0, 0, cell_side, cell_side};
    EXPECT_EQ(colour_at(drawn(outlined, whole), margin + 6, margin + 8), (Bytes{255, 0, 0, 255}));
    EXPECT_LT(colour_at(drawn(outlined, whole), margin + 5, margin + 8)[0], 128);
    EXPECT_EQ(colour_at(drawn(widths, whole), margin + 6, margin + 12), (Bytes{255, 102, 102, 255}));

    // Tags can give a letter any size and place.
    for (const Frame& frame : std::initializer_list<Frame>{
             {1e9F, 0, 9, 9}, {0, -1e9F, 9, 9}, {0, 0, 0, 9}, {0, 0, 9, 0}, {0, 0, 1e9F, 9}, {0, 0, 9, 200}}) {
        EXPECT_EQ(colour_at(drawn(widths, frame), margin + 2, margin + 4), (Bytes{255, 255, 255, 255}));
    }
}

TEST(Alphabet, RemembersANamesCapitalBesideSignsThatBecameSeveral) {
    Typeface typeface{.cells = {{'#', 0, 0}, {'.', 0, U'.'}}, .capitals_only = true};
    for (std::uint8_t code = 'A'; code <= 'Z'; ++code) {
        typeface.cells.push_back({code, static_cast<std::uint8_t>(code + 32), code});
    }
    Alphabet alphabet(typeface, {.painted = {{'#', {U'Ł'}}}});
    const Symbols text = U"to\u200B jest… pan Łukasz, a nie łoso" + Symbols(50, U's');
    const Symbols codes = alphabet.encode(text, U",").codes;
    EXPECT_EQ(codes.substr(0, 30), U"to jest... pan #ukasz, a nie #");
    EXPECT_EQ(alphabet.decode(U"pan #ukasz"), U"pan łukasz");
    EXPECT_TRUE(alphabet.remember(text, codes));
    EXPECT_EQ(alphabet.decode(U"pan #ukasz"), U"pan Łukasz");
    EXPECT_EQ(alphabet.decode(U"pan MA#Y"), U"pan MAŁY");
    EXPECT_EQ(alphabet.decode(U"pan MA#y"), U"pan MAły");
    EXPECT_FALSE(Alphabet(block_font().typeface, {}).remember(text, codes)) << "a font with both cases loses nothing";
}

TEST(Letters, ThatCannotBeSeenAreListedByNumber) {
    EXPECT_EQ(listed(U"a\x1B\u0301"), "\"a\", U+001B, U+0301");
    EXPECT_TRUE(listed(Symbols(41, U'a')).ends_with("\"a\" and more"));
    EXPECT_FALSE(plain_form(U'²')) << "m² is not m2";
}

TEST(LetterMap, RefusesTwoLettersInOneCell) {
    EXPECT_TRUE(test::fails_with("/letters/0/letter: expected one letter", [] {
        static_cast<void>(read_letter_map(R"({"schema": "troupe.letters/1", "letters": [{"letter": "ab"}]})"));
    }));
}

TEST(Pages, PastTheLimitAreRefusedBeforeTheyAreDrawn) {
    const Pages pages{"", 228, 228, {}, std::vector<std::vector<PageLine>>(257)}; // Each is 256 × 256 with its margin.
    EXPECT_TRUE(test::fails_with("pixels is past troupe's limit", [&] { static_cast<void>(draw_pages(pages)); }));
}

} // namespace
} // namespace troupe::dubbing::letters
