#include "commands.hpp"

namespace troupe::toolkit {
namespace {

using SheetCommands = Commands;

TEST_F(SheetCommands, SelectNamesTextsOrArchives) {
    const auto count = [&](const std::string& words) {
        return json_of("convert game --to=text " + words)["texts"].size();
    };
    const std::string id = json_of("convert game --to=text --select=gate_text")["texts"][0]["id"];
    EXPECT_EQ(count("--select=" + id), 1U);
    EXPECT_EQ(count("--select=dock.HIP/" + id + " --select=keyword"), 2U);
    EXPECT_EQ(count("--select=DOCK.hip --select=keyword"), 5U);
    EXPECT_EQ(count("--select=doc"), 5U);
}

TEST_F(SheetCommands, ASheetAloneIsCountedAndRead) {
    write("two.csv", "id,translation\nA,Sí\nB,\n");
    const Json facts = json_of("info two.csv")["files"][0];
    EXPECT_EQ(Json::array({facts["rows"], facts["translated"]}), Json::array({2, 1}));
    EXPECT_EQ(codes_of("check two.csv"), std::vector<std::string>{"sheet.unchecked"});
}

TEST_F(SheetCommands, AFileThatIsNoSheetIsReplaced) {
    for (const std::string_view old : {"", "time,opening\n"}) {
        write("text.csv", old);
        EXPECT_EQ(json_of("convert game --to=text -o text.csv")["texts"].size(), 5U);
    }
}

TEST_F(SheetCommands, GameChoosesAmongTheGamesOfAFolder) {
    copy("messages.szs", "game/messages.szs");
    expect_refusals({{"check spanish.csv --base=game", "game holds files of several games"}});
    EXPECT_EQ(json_of("convert game --to=text --game=bfbb")["texts"][0]["archive"], "dock.HIP");
}

TEST_F(SheetCommands, AnArtistNamesACellByItsCode) {
    carry_out("convert game --to=font -o font.png");
    carry_out("convert font.png --base=game/font.HIP --letter=ñ=0xFC -o mod/");
    const Json cells = json_of("convert mod --to=font -o again.png")["font"]["cells"];
    const auto is_it = [](const Json& cell) { return cell["code"] == 0xFC && cell["letter"] == "Ñ"; };
    EXPECT_TRUE(std::any_of(cells.begin(), cells.end(), is_it));
    expect_refusals({
        {"convert font.png --base=game --letter=ñ -o x", "expected NEW=OLD"},
        {"convert font.png --base=game --letter=ñ:ü -o x", "expected NEW=OLD"},
        {"convert font.png --base=game --letter=ñ=ab -o x", "no cell that can be used for \"ab\""},
        {"convert font.png --base=game --letter=ñ=32 -o x", "no cell that can be used"},
        {"convert font.png --base=game --letter=ñ=256 -o x", "no cell that can be used"},
        {"convert font.png --base=game --letter=ñ={ -o x", "no cell that can be used"},
        {"convert font.png --base=game/dock.HIP -o x.HIP", "to write one file, give the font's own archive"},
        {"convert game --to=font --select=4 -o x.png", "no font \"4\""},
    });
}

TEST_F(SheetCommands, ADubOfOneArchiveHasNoRoomForTheFont) {
    copy("demo.HOP", "game/demo.HOP");
    copy("hello.wav", "CAPT001.wav");
    const std::string id = json_of("convert game --to=text --select=dock_text")["texts"][0]["id"];
    write("es.csv", "id,translation\n" + id + ",Ő");
    const std::string dub = "dub game/demo.HOP CAPT001.wav --text=es.csv ";
    expect_refusals({{dub + "-o x.HOP", "Write to a folder, such as mod/"}});
    carry_out(dub + "-o mod/");
    EXPECT_EQ(files.list("mod", true), (std::vector<std::string>{"mod/demo.HOP", "mod/font.HIP"}));
}

TEST_F(SheetCommands, SayWhyTheyCannotBeCarriedOut) {
    write("notes/a.txt", "");
    copy("game/dock.HIP", "alone/dock.HIP");
    write("alone/font.HIP", "damaged");
    files.add(File("font.ttf", Bytes(4)));
    expect_refusals({
        {"convert game --to=text --select=gate_txt", "did you mean \"gate_text\""},
        {"convert game --to=pages -o x.png", "name the text to draw with --select"},
        {"convert spanish.csv --base=game -o x.csv", "the output is the game's files"},
        {"check spanish.csv --base=notes", "notes: holds no file with a game's texts"},
        {"convert game/font.HIP --to=text", "holds no texts"},
        {"convert alone/dock.HIP --to=font -o x.png", "the font is not among these files"},
        {"dub demo.HOP hello.wav --font=font.ttf -o x.HOP", "give its sheet with --text"},
        {"dub demo.HOP hello.wav -o x.po", "can't be its name"},
    });
}

} // namespace
} // namespace troupe::toolkit
