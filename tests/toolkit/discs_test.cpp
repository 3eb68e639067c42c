#include "commands.hpp"

namespace troupe::toolkit {
namespace {

class DiscCommands : public Commands {
protected:
    DiscCommands() {
        carry_out("extract game.rvz -o root");
        write("game.ini", "new");
    }

    /// Where a Dolphin mod in `folder` looks for the game.
    std::string way_to(const std::string& game, const std::string& folder, const std::string& working_folder) {
        copy("game.rvz", game);
        Request request = request_of("put " + game + " game.ini --to=dolphin -o " + folder);
        request.working_folder = working_folder;
        carry_out(request);
        return parse_json(text_in(folder + "/dub.json"))["base-file"];
    }
};

TEST_F(DiscCommands, AFileIsFoundWhereverItsPathStarts) {
    for (const std::string path : {"files/game.ini", "DATA/files/GAME.INI"}) {
        write("mod/" + path, "new");
        EXPECT_EQ(json_of("put game.rvz mod -o out")["replaced"][0]["path"], "files/game.ini");
        EXPECT_EQ(json_of("put root/files mod -o out")["replaced"][0]["path"], "game.ini");
        files.remove("mod/" + path);
    }
    write("other", "new");
    carry_out("put game.rvz other --as=./game.ini -o renamed");
    EXPECT_EQ(text_in("renamed/files/game.ini"), "new");
}

TEST_F(DiscCommands, TheHeaderIsReplacedButNotWhereThingsLie) {
    std::string header = text_in("root/sys/boot.bin");
    write("mod/sys/boot.bin", header.replace(0x20, 3, "Our").replace(0x420, 12, 12, '\xFF'));
    write("mod/sys/fst.bin", "stale");
    EXPECT_EQ(codes_of("put game.rvz mod -o new.iso"), std::vector<std::string>{"disc.own-table"});
    EXPECT_EQ(json_of("info new.iso")["files"][0]["title"], "Our Captain's Map");
    EXPECT_EQ(codes_of("put game.rvz root/files/game.ini -o same.iso"), std::vector<std::string>{"disc.unchanged"});

    write("boot.bin", "short");
    expect_refusals(
        {{"put game.rvz mod --to=dolphin -o dub", "a Dolphin mod can replace only what is in the folder"},
         {"put game.rvz boot.bin -o x.iso", "must keep its size of 1,088 bytes"},
         {"convert hello.wav --to=wav -o new.iso/files/new.wav", "the disc has no file \"files/new.wav\""}});
}

TEST_F(DiscCommands, ADolphinModFindsItsGameFromWhereItLies) {
    EXPECT_EQ(way_to("discs/a.rvz", "../mods/dub", "/home/work"), "../../work/discs/a.rvz");
    EXPECT_EQ(way_to("C:/discs/a.rvz", "dub", "C:/work"), "../../discs/a.rvz");
    EXPECT_EQ(way_to("D:/discs/a.rvz", "dub", "C:/work"), "D:/discs/a.rvz");
    EXPECT_EQ(way_to("//server/a.rvz", "dub", "C:/work"), "//server/a.rvz");
    EXPECT_EQ(way_to("/discs/a.rvz", "d", "/work"), "../../discs/a.rvz");
    EXPECT_NE(carry_out("put root game.ini --to=dolphin -o dub.zip").text.find("../root/sys/main.dol"),
              std::string::npos);
}

TEST_F(DiscCommands, APatchThatDoesNotFitSaysHowTheImagesDiffer) {
    carry_out("put game.rvz game.ini -o a.xdelta");
    EXPECT_TRUE(codes_of("check a.xdelta").empty());
    carry_out("convert game.rvz -o game.iso");
    write("longer.iso", text_in("game.iso").replace(0x100, 1, "!") + "more");
    expect_refusals(
        {{"put longer.iso a.xdelta -o x.iso", "for an image of 1,048,576 bytes, but this one has 1,048,580"},
         {"put game.rvz a.xdelta game.ini -o x.iso", "a patch is applied alone"}});

    std::string foreign = text_in("a.xdelta");
    write("b.xdelta", foreign.replace(foreign.find("troupe"), 6, "others"));
    EXPECT_TRUE(json_of("info b.xdelta")["files"][0]["release"].is_null());
    expect_refusals({{"put longer.iso b.xdelta -o x.iso", "for another release or another copy"}});
}

TEST_F(DiscCommands, SayWhyTheyCannotBeCarriedOut) {
    write("twins/a/game.ini", "a");
    write("twins/b/game.ini", "b");
    write("astray/dock/game.ini", "c");
    write("hidden/sub/.keep", "");
    for (int i = 0; i < 30; ++i) {
        write("many/" + std::to_string(10 + i), "");
    }
    copy("demo.HOP", "takes/CAPT001.HOP");
    copy("hello.wav", "CAPT001.wav");
    expect_refusals({
        {"put twins game.ini -o out", R"(may be meant for "a/game.ini" or for "b/game.ini")"},
        {"put game.rvz astray -o out", R"(no file "dock/game.ini"; did you mean "files/game.ini"?)"},
        {"put game.rvz hidden -o out", "hidden: holds no file to put"},
        {"put game.rvz many -o out", "many/29: the game has no file \"29\"\nNothing was written"},
        {"put game.rvz game.ini hello.wav --as=game.ini -o out", "--as names one file of the game, but 2"},
        {"put root game.ini -o x.xdelta", "to write a patch, troupe needs the game's disc image"},
        {"put root game.ini -o -", "-o must name a folder"},
        {"put game.rvz game.ini --to=dolphin", "-o must name a folder"},
        {"dub game.rvz/files/dock/demo.HOP demo.HOP CAPT001.wav -o x.iso", "two archives would both be written"},
        {"dub game.rvz takes/CAPT001.HOP CAPT001.wav -o x.iso", "takes/CAPT001.HOP: it is not a file of the disc"},
        {"dub root takes/CAPT001.HOP CAPT001.wav --to=dolphin -o x", "it is not a file of the game root"},
    });
}

} // namespace
} // namespace troupe::toolkit
