#include "commands.hpp"

namespace troupe::toolkit {
namespace {

using Requests = Commands;

TEST_F(Requests, ThatFitNoJobSayWhatIsMissing) {
    write("game.zip", "PK\3\4");
    expect_refusals({
        {"check game.zip spanish.csv --base=game.zip", "unpack it, and give the folder"},
        {"convert dot.vrm --game=bfbb -o x", "can't take this glTF scene here"},
        {"lipsync hello.wav --base=game -o x.glb", "the base for .glb must be one of these: glTF scene"},
        {"convert spanish.csv --to=text -o x.csv", "spanish.csv can't become .text. It can become"},
        {"convert spanish.csv -o x", "spanish.csv can become a folder only with --base"},
        {"play game.rvz --game=oni", "this disc holds no file that play takes"},
    });
}

TEST_F(Requests, HandEachOutputToTheAppThatAsksForIt) {
    Request request = request_of("convert demo.HOP --select=CAPT001 --to=.CSV -o x");
    std::string received;
    request.on_output = [&](const Output& output) { received += as_text(output.bytes); };
    EXPECT_TRUE(carry_out(request).outputs.empty());
    EXPECT_TRUE(received.starts_with("time,opening\n"));
}

TEST_F(Requests, ReachIntoAnArchiveByAnyNameThatIsClear) {
    carry_out("convert game.rvz -o game.iso");
    carry_out("convert hello.wav --to=wav -o game.iso/GAME.INI");
    carry_out("extract game.iso --select=game.ini -o out");
    EXPECT_TRUE(files.open("out/files/game.ini").starts_with("RIFF"));
    EXPECT_EQ(json_of("info game.iso/files/dock")["files"].size(), 2U);
    expect_refusals({{"info game.iso/files/deck", "no such file or folder"}});
}

} // namespace
} // namespace troupe::toolkit
