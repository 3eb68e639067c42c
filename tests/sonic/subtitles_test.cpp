#include "dubbing/letters/spelling.hpp"
#include "sonic/subtitles/glyphs.hpp"
#include "sonic/subtitles/translator.hpp"
#include "support/support.hpp"

#include <rapidcheck.h>

namespace troupe::sonic {
namespace {

std::string any_text_of(std::u32string_view alphabet, std::size_t longest) {
    const auto letter =
        rc::gen::resize(100, rc::gen::elementOf(std::vector<std::uint32_t>(alphabet.begin(), alphabet.end())));
    const std::size_t size = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, longest + 1));
    const auto codes = *rc::gen::container<std::vector<std::uint32_t>>(size, letter);
    return letters::text_of(letters::Symbols(codes.begin(), codes.end()));
}

TEST(LanguageFile, ReadsBackEveryEntry) {
    EXPECT_TRUE(rc::check([] {
        std::vector<std::string> entries(*rc::gen::inRange<std::size_t>(0, 6));
        std::generate(entries.begin(), entries.end(), [] { return any_text_of(U"\\\n\r\anra;ж ", 6); });
        RC_ASSERT(read_entries(write_entries(entries)) == entries);
    }));
}

TEST(Ini, ReadsBackEachValueAndKeepsTheOtherLines) {
    EXPECT_TRUE(rc::check([] {
        const std::string comment = "; " + any_text_of(U"[]=a\\ ", 5) + "\r\n";
        Ini ini(comment + "k=old\r\n[a]\r\nk=old\r\n\r\n[b]\r\n[a]\r\nk = older\r\n" + comment);
        std::map<std::pair<std::string, std::string>, std::string> values;
        for (int left = *rc::gen::inRange(0, 8); left > 0; --left) {
            const std::pair place(any_text_of(U"abc", 1), "k" + any_text_of(U"x", 1));
            values[place] = any_text_of(U"[]=;\\nж", 5);
            ini.set(place.first, place.second, ini_text(values[place]));
        }
        const Ini again(ini.text());
        RC_ASSERT(again.text() == ini.text());
        RC_ASSERT(ini.text().starts_with(comment) && ini.text().rfind(comment) > 0U);
        for (const auto& entry : values) {
            RC_ASSERT(without_escapes(again.get(entry.first.first, entry.first.second).value()) == entry.second);
        }
    }));
}

TEST(Ini, SetsBothOfAKeyThatStandsTwice) {
    Ini ini("\xEF\xBB\xBFk=1\nk=2\n\n[a]\n");
    EXPECT_EQ(ini.get("", "k"), "2");
    ini.set("", "k", "3");
    ini.add_missing(Ini("z=1\nk=4\ny=2\n[b]\nx=5"));
    EXPECT_EQ(ini.text(), "\xEF\xBB\xBFk=3\nk=3\nz=1\ny=2\n\n[a]\n\n[b]\nx=5\n");
}

TEST(SubtitleFont, ReadsBackAGlyphAndKeepsEveryOtherByte) {
    const Bytes stock = test::project_file("examples/sonic/game/system/FONTDATA1.BIN").read();
    EXPECT_TRUE(rc::check([&] {
        const std::size_t code = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, glyph_count));
        Glyph glyph{};
        std::generate(glyph.begin(), glyph.end(),
                      [] { return *rc::gen::resize(100, rc::gen::inRange(0U, 1U << 24U)); });
        Bytes font = stock;
        set_glyph(font, code, glyph);
        RC_ASSERT(glyph_in(font, code) == glyph);
        set_glyph(font, code, glyph_in(stock, code));
        RC_ASSERT(font == stock);
    }));
}

/// A mod of the example game, in memory.
class TranslatedExample {
public:
    [[nodiscard]] Translator open() const {
        const ModFiles find = [this](const std::string& place) {
            return files_.contains(place) ? std::optional(File(place, files_.at(place))) : std::nullopt;
        };
        return {{stock_, font_, find, ini_}, {}};
    }

    /// Returns how many files changed.
    std::size_t put_in(std::span<const sheets::SheetRow* const> rows) {
        Translator translator = open();
        RC_ASSERT(!has_error(translator.translate(rows, {})));
        const std::vector<Output> changes = translator.changes(ini_);
        for (const Output& change : changes) {
            files_[change.path] = change.bytes;
        }
        return changes.size();
    }

private:
    std::vector<Subtitle> stock_ = read_all_subtitles(Executable(test::project_file("examples/sonic/game/sonic.exe")));
    File font_ = test::project_file("examples/sonic/game/system/FONTDATA1.BIN");
    std::map<std::string, Bytes> files_;
    Ini ini_{""};
};

TEST(SubtitleTranslator, ReadsBackWhatEachOfSeveralSheetsPutIn) {
    const TranslatedExample unmodded;
    const std::vector<std::string> originals = unmodded.open().wordings(false);
    rc::detail::TestParams few = rc::detail::configuration().testParams;
    few.maxSuccess = 5; // Each case draws the font many times.
    const auto property = [&] {
        TranslatedExample mod = unmodded;
        std::vector<std::string> expected = originals;
        for (int run = 0; run < 2; ++run) {
            const std::u32string_view alphabet = *rc::gen::resize(
                100, rc::gen::element<std::u32string_view>(U"ab\\;", U"añéã", U"ażłó", U"ağışĉ", U"aãżėŭ"));
            std::vector<sheets::SheetRow> sheet(originals.size());
            std::vector<const sheets::SheetRow*> rows(sheet.size());
            for (std::size_t i = 0; i < sheet.size(); i += 1 + any_text_of(U"x", 2).size()) {
                sheet[i].translation = any_text_of(alphabet, 4);
                expected[i] = sheet[i].translation.empty() ? originals[i] : sheet[i].translation;
                rows[i] = &sheet[i];
            }
            mod.put_in(rows);
            RC_ASSERT(run == 0 || mod.put_in(rows) == 0U);
        }
        RC_ASSERT(mod.open().wordings(true) == expected);
    };
    const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, few);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << rc::toString(result);
}

} // namespace
} // namespace troupe::sonic
