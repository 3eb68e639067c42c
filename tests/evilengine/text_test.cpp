#include "evilengine/text/font_texture.hpp"
#include "evilengine/text/layout.hpp"
#include "evilengine/text/subtitle_asset.hpp"
#include "support/support.hpp"

#include <rapidcheck.h>

namespace troupe::evilengine::texts {
namespace {

Layout laid_out(std::string_view text) {
    return lay_out(from_stored(text, Game::bfbb), usual_showing(Game::bfbb).box, Fonts(Game::bfbb),
                   [](AssetId) { return nullptr; });
}

TEST(Text, BreaksAfterASpaceOrAHyphenOrElseAfterTheLetterThatOverflows) {
    // The line has room for 380 pixels. An A is 10 wide.
    const std::string letters(30, 'A');
    EXPECT_EQ(laid_out("SpongeBob: Sandy, your tree dome is leaking!").lines.at(1).first, 36U);
    EXPECT_EQ(laid_out(letters + '-' + letters).lines.at(1).first, 31U);
    EXPECT_EQ(laid_out(letters + letters).lines.at(1).first, 39U);
}

TEST(Text, AScreenAfterAWaitNeedsNoTurnFromItsBox) {
    EXPECT_EQ(laid_out("a{n}b{n}c{n}").box_turns, 0U);
    EXPECT_EQ(laid_out("a{n}b{n}c{n}d").box_turns, 1U);
    EXPECT_EQ(laid_out("a{wait:2}{pb}b").box_turns, 0U);
    EXPECT_EQ(laid_out("a{wait:2}b{pb}c").box_turns, 1U);
}

TEST(Text, CodesAndSubtitlesReadBackAsWritten) {
    EXPECT_TRUE(rc::check([] {
        const Game game = *rc::gen::element(Game::bfbb, Game::tssm);
        SubtitleAsset asset{Bytes(8, 7), std::vector<SubtitleLine>(*rc::gen::inRange<std::size_t>(0, 4))};
        for (SubtitleLine& line : asset.lines) {
            Markup codes = from_written("{c=ff00ff00}a{n}");
            codes.symbols += *rc::gen::container<Symbols>(rc::gen::element(U'a', U'}', U'\r', U'é', U'ÿ'));
            line = {1, static_cast<float>(*rc::gen::inRange(1, 99)), to_stored(codes, game)};
            RC_ASSERT(from_written(to_written(from_stored(line.text, game))).symbols == codes.symbols);
        }
        const Endian endian = *rc::gen::element(Endian::big, Endian::little);
        RC_ASSERT(read_subtitle_asset(write_subtitle_asset(asset, endian), endian) == asset);
    }));
}

TEST(Text, APaintedTextureReadsBackInEachRealFormat) {
    REQUIRE_SAMPLES();
    constexpr AssetId plain_font = 0x6B31F46F;
    constexpr AssetId game_font = 0xD4695054;
    const Archive xbox = read_archive(test::sample("heavy-iron/bfbb-xbox/font.HIP"));
    const Archive gamecube = read_archive(test::sample("heavy-iron-dubbing/bfbb-gamecube/font.HIP"));
    for (const Asset* asset : {xbox.find(game_font), gamecube.find(game_font), gamecube.find(plain_font)}) {
        Bytes bytes = asset->data.read();
        image::Image picture = read_font_texture(bytes);
        std::rotate(picture.rgba.begin(), picture.rgba.begin() + 4 * (256 * 13 + 5), picture.rgba.end());
        write_font_texture(bytes, picture);
        EXPECT_TRUE(read_font_texture(bytes).rgba == picture.rgba);
    }
}

} // namespace
} // namespace troupe::evilengine::texts
