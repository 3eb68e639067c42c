#include "dubbing/sheets/matching.hpp"

#include "core/bytes/bits.hpp"
#include "dubbing/sheets/listing.hpp"
#include "support/support.hpp"

namespace troupe::dubbing::sheets {
namespace {

using Words = std::vector<std::string>;

GameText game_text(std::string id, std::string name, std::string text, std::string archive = "a.HIP") {
    return {std::move(archive), std::move(id), std::move(name), "", "", std::move(text)};
}

std::vector<GameText> dock_texts() {
    return {game_text("00AB12CD", "gate", "Locked."),   game_text("0012E003", "cut_name", "Yes"),
            game_text("0012E004", "cut_name", "Yes"),   game_text("00000777", "door", "Open"),
            game_text("0000BEEF", "cut_name", "12:30"), game_text("00AB12CD", "gate", "Shut.", "b.HIP")};
}

Sheet sheet_of(std::string_view rows) {
    return read_sheet(test::text_file("x.csv", "archive,id,name,text,translation,notes,mine\n" + std::string(rows)));
}

/// Each row as its ID, text, translation and notes.
Words outline_of(const Sheet& sheet) {
    Words rows;
    for (const SheetRow& row : sheet.rows) {
        rows.push_back(row.id + '|' + row.text + '|' + row.translation + '|' + row.notes);
    }
    return rows;
}

TEST(Matching, FindsATextWhateverASpreadsheetMadeOfItsId) {
    const std::vector<GameText> texts = dock_texts();
    const std::vector<std::pair<std::string_view, std::optional<std::size_t>>> rows{
        {"a.HIP,'00ab12cd,GATE,", 0},
        {R"(a.HIP,"=""00AB12CD""",,)", 0},
        {"a.HIP,0x00AB12CD,renamed,locked.", 0},
        {"a.HIP,777,door,", 3},
        {"a.HIP,#NUM!,door,Open", 3},
        {"a.HIP,inf,door,Open", 3},
        {"a.HIP,00000777,,", 3},
        {"a.HIP,00000777,,Open", 3},
        {R"(a.HIP,"1,20E+05",cut_name,Yes)", 2},
        {"a.HIP,12000,cut_name,", 1},
        {"a.HIP,#NUM!,cut_name,Yes", std::nullopt},
        {"a.HIP,777,door,Ajar", std::nullopt},
        {"a.HIP,00AB12CD,renamed,", std::nullopt},
        {"c.HIP,777,door,", std::nullopt},
        {",00AB12CD,,Shut.", 5},
        {",00AB12CD,,", std::nullopt}, // Its copies differ, and nothing says which is meant.
    };
    for (const auto& [cells, index] : rows) {
        const TextFinder::Found found = TextFinder(texts).find(sheet_of(cells).rows.at(0));
        EXPECT_EQ(found.outcome == TextFinder::Outcome::found ? std::optional(found.text) : std::nullopt, index)
            << cells;
    }
}

TEST(Matching, NamesWhatWentWrongWithARow) {
    const std::vector<GameText> texts = dock_texts();
    const std::vector<std::pair<std::string, Words>> rows{
        {"Locked.,#VALUE!", {"sheet.formula"}},
        {"Locked.,Err:509", {"sheet.formula"}},
        {"Locked.,Err:or", {}},
        {"Locked.,#1!!", {}},
        {"Locked.,#Hola!", {}},
        {"Locked.,#HOLA", {}},
        {"Locked.,??? ???.", {"sheet.lost-letters"}},
        {"Locked.,Qué??????", {}},
        {"Locked??,??? ???.", {"sheet.other-text"}},
        {"Old words,locked.", {}},
        {"1/2,Medio", {}},
        {",Uno\na.HIP,00AB12CD,,,Dos", {"sheet.two-rows"}},
        {",Uno\na.HIP,00AB12CD,,,Uno", {}},
        {",\na.HIP,00AB12CD,,,Uno", {}},
        {",Uno\n,FFFFFFFF,,,Dos", {"sheet.no-such-text"}},
        {",Uno\nc.HIP,A,,,Dos\nd.HIP,B,,,Tres", {"sheet.other-archive"}},
    };
    for (const auto& [cells, codes] : rows) {
        const Findings findings = match_rows(sheet_of("a.HIP,00AB12CD,gate," + cells).rows, texts).findings;
        EXPECT_EQ(test::codes_of(findings), codes) << cells;
    }
}

TEST(Listing, ARenewedSheetLosesNobodysWork) {
    const std::vector<GameText> texts{game_text("A", "", "Yes"), game_text("A", "", "Yes", "b.HIP"),
                                      game_text("B", "", "New"), game_text("C", "", "Sí"),
                                      game_text("D", "", ""),    game_text("E", "", ""),
                                      game_text("F", "", "Out")};
    Sheet sheet = sheet_of("a.HIP,A,,Yes,Sí,first\n"
                           "a.HIP,A,,Yes,Vale,second\n"
                           "a.HIP,A,,Yes,Sí\n"
                           "b.HIP,A,,Yes,Claro\n"
                           "b.HIP,A,,Yes\n"
                           "a.HIP,B,,Old,Viejo\n"
                           "a.HIP,C,,Aye,Sí\n"
                           "a.HIP,D,,,Nada\n"
                           "a.HIP,AA,,Gone,,a note\n"
                           "a.HIP,AB,,Gone,,,my cell\n"
                           "a.HIP,AC,,Gone\n");
    list_texts(sheet, texts, {true, true, true, true, true, true, false});
    EXPECT_EQ(outline_of(sheet),
              (Words{"A|Yes|Sí|first\nAnother row had: Vale\nsecond", "B|New|Viejo|The text was: Old", "C|Aye|Sí|",
                     "D||Nada|", "E|||", "A|Yes|Claro|", "AA|Gone||a note", "AB|Gone||"}));
}

TEST(Listing, ATranslatedGameFillsOnlyEmptyCells) {
    const auto filled = [](std::string_view more_rows, const std::vector<GameText>& translated) {
        Sheet sheet = sheet_of("a.HIP,A,,Yes\na.HIP,B,,No,Nunca\na.HIP,C,,OK\na.HIP,D,,Go\n" + std::string(more_rows));
        fill_translations(sheet, translated);
        Words cells;
        for (const SheetRow& row : sheet.rows) {
            cells.push_back(row.translation);
        }
        return cells;
    };
    std::vector<GameText> spanish{game_text("A", "", "Sí", "es.HIP"), game_text("B", "", "No.", "es.HIP"),
                                  game_text("C", "", "OK", "es.HIP")};
    EXPECT_EQ(filled("", spanish), (Words{"Sí", "Nunca", "", ""})) << "one file may have any name";
    EXPECT_EQ(filled("b.HIP,A,,Yes", spanish), (Words{"", "Nunca", "", "", ""}));
    spanish.push_back(game_text("D", "", "Ir"));
    EXPECT_EQ(filled("", spanish), (Words{"", "Nunca", "", "Ir"}));
    EXPECT_EQ(filled("", {}), (Words{"", "Nunca", "", ""}));
}

TEST(Sheet, NamesTheLineOfAMistake) {
    const std::vector<std::array<std::string, 3>> files{
        {"x.po", "msgid \"", "line 1: expected text between two quotes"},
        {"x.po", "msgid a\"", "line 1: expected text between two quotes"},
        {"x.po", R"(msgid "a"b")", "line 1: a quote inside the text"},
        {"x.po", R"(msgid "a\q")", "line 1: a backslash must be written"},
        {"x.pot", R"(msgid "a")", "line 1: the file ends before this entry's msgstr"},
        {"x.po", "msgid \"a\"\nmsgid \"b\"", "line 2: expected msgstr"},
        {"x.po", "msgctxt \"a\"\nmsgctxt \"b\"", "line 2: expected msgid"},
        {"x.po", R"(msgstr "a")", "line 1: expected msgid"},
        {"x.csv", "id,text,Text,translation", "two columns are named \"text\""},
        {"x.csv", "text,translation", "no column is named \"id\""},
        {"x.csv", "id,translation\nA," + std::string(32 * 1024 + 1, 'a'), "has 32769 bytes"},
    };
    for (const std::array<std::string, 3>& file : files) {
        EXPECT_TRUE(
            test::fails_with(file[2], [&] { static_cast<void>(read_sheet(test::text_file(file[0], file[1]))); }));
    }
}

TEST(Sheet, APoFileKeepsWhatOtherToolsPutThere) {
    const std::string header = "msgid \"\"\nmsgstr \"Language: es\\n\"\n";
    const std::string entry = "\n#, fuzzy\n#, no-wrap\nmsgctxt \"A a.HIP\"\nmsgid \"Yes\"\nmsgstr \"\"\n";
    const std::string obsolete = "\n#~ msgid \"Gone\"\n#~ msgstr \"Ido\"\n";
    const Sheet sheet = read_sheet(test::text_file("x.po", header + "# Of the old entry." + obsolete + entry));
    EXPECT_EQ(as_text(write_sheet(sheet)), header + entry + obsolete);
    EXPECT_TRUE(match_rows(sheet.rows, {}).findings.empty()) << "a draft without words leaves nothing out";

    const Sheet plain = read_sheet(test::text_file("x.po", "#, c-format\nmsgid \"Yes\"\nmsgstr \"Sí\""));
    EXPECT_TRUE(plain.rows.at(0).is_translated());
}

TEST(Sheet, MayBeTypedWithSpacesOrJoinedFromTwo) {
    const Sheet sheet = read_sheet(test::text_file("x.csv", "id, translation\nA, Sí\nid, translation\nB, No\n"));
    EXPECT_EQ(outline_of(sheet), (Words{"A||Sí|", "B||No|"}));
}

} // namespace
} // namespace troupe::dubbing::sheets
