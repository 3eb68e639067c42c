#include "commands.hpp"
#include "troupe/audio/pcm.hpp"

namespace troupe::toolkit {
namespace {

class VoiceCommands : public Commands {
protected:
    VoiceCommands() { record("a.wav"); }

    /// A quarter of a second of speech, or of silence.
    void record(std::string path, bool speaks = true) {
        audio::Pcm sound = audio::read_audio(files.open("hello.wav"));
        sound.samples =
            speaks ? std::vector(&sound.samples[3000], &sound.samples[7000]) : std::vector<std::int16_t>(4000);
        files.add(File(std::move(path), audio::write_wav(sound)));
    }

    /// With one mesh that has this shape key, and a second node.
    void write_model(std::string path, const std::string& key, const std::string& node = "head") {
        write(std::move(path), R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}, {"name": ")" + node + R"("}],
            "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}],
                        "extras": {"targetNames": [")" +
                                   key + R"("]}}]})");
    }
};

TEST_F(VoiceCommands, WithoutAnOutputAnAvatarsKeysAreShown) {
    const Json vowels = json_of("lipsync a.wav --base=dot.vrm --fps=20")["keys"];
    ASSERT_EQ(vowels.size(), 5U);
    EXPECT_EQ(vowels[0]["name"], "aa");
    EXPECT_EQ(vowels[0]["targets"][0][1], 0);

    write_model("bone.gltf", "blink", "Jaw");
    const Result result = carry_out("lipsync a.wav --base=bone.gltf");
    const Channel& jaw = result.take.value().channels.at(0);
    EXPECT_EQ(jaw.name + " in " + jaw.unit, "mouth/Jaw in degrees");
    EXPECT_GT(*std::max_element(jaw.values.begin(), jaw.values.end()), 1);

    EXPECT_EQ(json_of("lipsync a.wav --base=bone.gltf --as=blink")["keys"][0]["name"], "blink");
    record("silent.wav", false);
    EXPECT_EQ(codes_of("lipsync silent.wav --base=dot.vrm"), std::vector<std::string>{"lipsync.silent-voice"});
    EXPECT_TRUE(codes_of("lipsync a.wav --base=dot.vrm --gain=0").empty());
}

TEST_F(VoiceCommands, AVrmAnimationNeedsAnAvatarWithExpressions) {
    for (const std::string key : {"blink", "jawOpen"}) {
        write_model("plain.gltf", key);
        EXPECT_EQ(codes_of("lipsync a.wav --base=plain.gltf -o x.vrma"),
                  std::vector<std::string>{"lipsync.no-expressions"});
    }
    expect_refusals({
        {"lipsync a.wav --base=x.vrma --at=1 -o x.glb", "is a VRM animation and no avatar"},
        {"lipsync a.wav --base=plain.gltf -o x.vrm", "is no VRM avatar"},
        {"lipsync a.wav hello.wav --base=dot.vrm", "a plot takes one recording, but there are 2"},
        {"lipsync a.wav hello.wav --base=dot.vrm --clip=idle -o x.glb", "--clip takes one recording"},
        {"lipsync a.wav --base=dot.vrm --as=aa --rig=vrm -o x.glb", "give only one of them"},
        {"lipsync a.wav --clip=idle -o x.glb", "give its file with --base"},
    });
}

TEST_F(VoiceCommands, EachRecordingOfAFolderGetsItsOwnFile) {
    record("voices/b.wav");
    EXPECT_EQ(carry_out("lipsync voices --to=tsv -o shapes").outputs.at(0).path, "shapes/b.tsv");
    EXPECT_EQ(carry_out("lipsync a.wav --to=tsv -o shapes").outputs.at(0).path, "shapes/a.tsv");
    EXPECT_EQ(carry_out("lipsync a.wav --to=tsv -o plain").outputs.at(0).path, "plain");
    carry_out("lipsync a.wav --extra-shapes=none -o a.json");
    EXPECT_TRUE(parse_json(text_in("a.json")).contains("mouthCues"));
}

TEST_F(VoiceCommands, AWorkListThatCannotBeFollowedSaysWhy) {
    for (const std::string path : {"takes/a/one.wav", "takes/b/one.wav", "takes/CAPT001.wav", "takes/CAPT001_2.wav"}) {
        copy("a.wav", path);
    }
    const Pairs rows{
        {"CAPT002,,none", R"(there is no take "none" of "CAPT002". To keep the game's own line)"},
        {"CAPT002,,one", "could be takes/a/one.wav and takes/b/one.wav"},
        {",,one", R"(the row has the take "one", but no line's name)"},
        {"CAPT009,0,one", "has no sound"},
        {"CAPT001,,./a/one.wav\nCAPT001,,2", "list.csv:3: another row chooses something else for \"CAPT001\""},
    };
    for (const auto& [cells, cause] : rows) {
        write("takes/list.csv", "name,id,take\n" + std::string(cells));
        expect_refusals({{"dub demo.HOP takes --dry-run", cause}});
    }
}

TEST_F(VoiceCommands, LabelsFindTheirRecording) {
    copy("a.wav", "takes/day.wav");
    copy("a.wav", "takes/night.wav");
    copy("a.wav", "takes/MATE001.wav");
    copy("a.wav", "takes/sub/MATE002.wav");
    write("takes/MATE001.txt", "The words of the line.");
    write("takes/day.labels.txt", "0\t0.2\tCAPT001\n\n");
    write("takes/Track.txt", "0\t0.2\tCAPT002\n");
    std::map<std::string, std::string> takes;
    const Json report = json_of("dub demo.HOP takes --dry-run");
    for (const Json& line : report["lines"]) {
        takes[line["name"]] = line["take"];
    }
    EXPECT_EQ(takes["CAPT001"] + ' ' + takes["CAPT002"], "takes/day.wav takes/night.wav");

    files.remove("takes/day.labels.txt");
    write("late.txt", "0\t99999\tCAPT001\n");
    write("noise", "no sound at all");
    expect_refusals({
        {"dub demo.HOP takes --dry-run", R"(these labels could be for "day.wav" or for "night.wav")"},
        {"dub demo.HOP takes/MATE001.txt --dry-run", "it is no recording, and holds neither"},
        {"dub demo.HOP a.wav late.txt --dry-run", "a label can't last from 0 s to 99999 s"},
        {"dub demo.HOP noise --as=CAPT001 --dry-run", "its header can't be read"},
        {"dub demo.HOP a.wav --dry-run --report=review.txt", "must end in .html"},
    });
}

TEST_F(VoiceCommands, AScriptShowsATranslationWithoutItsTags) {
    const std::string id = json_of("convert demo.HOP --to=text")["texts"][0]["id"];
    write("es.csv", "id,translation\nA,\n" + id + ",{sound:CAPT001}Alto {newline} ahí{page_break}ya");
    const Json lines = json_of("convert demo.HOP --to=script --text=es.csv --select=c-a_p.tain")["lines"];
    ASSERT_EQ(lines.size(), 2U);
    EXPECT_EQ(lines[0]["translation"], "Alto ahí ya");
}

TEST_F(VoiceCommands, CurvesAndAssetsSayWhyTheyCannotGoThere) {
    carry_out("convert demo.HOP -o table.jaw");
    carry_out("convert demo.HOP -o listing.json");
    write("line.csv", "time,opening\n0,0\n1,9\n");
    write("early.csv", "time,opening\n-1,0\n");
    write("late.csv", "time,opening\n99999,0\n");
    write("halves.csv", "time;opening\n0;1;2\n");
    write("short.szs", "Yaz0");
    write("odd.json", R"({"schema": 1})");
    expect_refusals({
        {"convert line.csv --base=table.jaw -o x.glb", "a glTF output needs a glTF model as its base"},
        {"convert line.csv --base=table.jaw -o x.txt", "can become .jaw, .json or .csv, but not .txt"},
        {"convert line.csv --base=listing.json -o x.HOP", "this is only the listing of an archive"},
        {"convert line.csv --base=demo.HOP -o x.csv", "can become .hip, .hop or .json, but not .csv"},
        {"convert line.csv --base=demo.HOP -o x.wav", "but not .wav"},
        {"convert line.csv --base=demo.HOP -o x.svg", "but not .svg"},
        {"convert early.csv -o x.jaw", "line 2: the time is -1"},
        {"convert late.csv -o x.jaw", "line 2: the time is 99999"},
        {"convert halves.csv -o x.jaw", "line 2: has 3 cells, but there are 2 columns"},
        {"convert demo.HOP --select=CAPT009 -o x.jaw", "no curve \"CAPT009\""},
        {"convert demo.HOP listing.json -o x.wav", "listing.json: a HIP/HOP archive or a game folder is needed"},
        {"put listing.json line.csv -o x.HOP", "a HIP/HOP archive is needed here"},
        {"put demo.HOP line.csv --type= -o x.HOP", "must have one to four characters"},
        {"put demo.HOP line.csv --type=\x1B -o x.HOP", "must have one to four characters"},
        {"extract listing.json -o x", "this JSON file is not an archive"},
        {"play --game=bfbb", "an input is missing"},
        {"info --game=bfbb", "an input is missing"},
        {"convert --game=bfbb -o x.HIP", "an input is missing"},
        {"info odd.json", "has no \"schema\" key"},
        {"info short.szs", "short.szs: "},
        {"lipsync a.wav --gate=loud", "give off or a number from -200 to 0"},
        {"lipsync a.wav --gate=-201", "give off or a number from -200 to 0"},
        {"dub demo.HOP a.wav --max-speed=3 --dry-run", "--max-speed takes a number from 1 to 2"},
    });
    EXPECT_EQ(codes_of("put demo.HOP line.csv --as=sound_info -o x.HOP"),
              std::vector<std::string>{"hip.unreadable-asset"});
    write("hint.text", "Hello");
    EXPECT_EQ(json_of("put demo.HOP hint.text -o x.HOP")["assets"][0]["type"], "TEXT");
}

TEST_F(VoiceCommands, GuessedEncodingsAreReportedOnceInTheOrderOfTheFiles) {
    for (const std::string name : {"b", "a", "c"}) {
        write(name + ".csv", "time,opening,caf\xE9\n0,0\n1,9\n");
    }
    std::string named;
    for (const Finding& finding : carry_out("convert b.csv a.csv c.csv b.csv --jobs=1 -o x.jaw").findings) {
        named += finding.place.file + ' ';
    }
    EXPECT_EQ(named, "a.csv b.csv c.csv ");
}

TEST_F(VoiceCommands, ANoticeOfAStoppedRunIsAnError) {
    write("game/troupe.UNFINISHED.txt", "");
    for (const std::string_view command : {"check game", "check game/dock.HIP"}) {
        EXPECT_EQ(codes_of(command), std::vector<std::string>{"file.unfinished"});
    }
}

TEST_F(VoiceCommands, AModelWithOnlyAJawKeyGetsOneCurve) {
    write_model("plain.gltf", "jawOpen");
    for (const std::string options : {"", " --style=game", " --as=jawOpen"}) {
        EXPECT_FALSE(json_of("lipsync a.wav --base=plain.gltf -o x.glb" + options).contains("rig")) << options;
    }
    EXPECT_EQ(json_of("info x.glb")["files"][0]["clips"], Json::array({"a"}));
    EXPECT_EQ(carry_out("info plain.gltf").text.find("clips"), std::string::npos);
}

TEST_F(VoiceCommands, VowelsThatChangeOnlyAMaterialAreLeftToAVrmAnimation) {
    write_model("plain.gltf", "jawOpen");
    Json model = parse_json(text_in("plain.gltf"));
    Json& vowels = model["extensions"]["VRMC_vrm"]["expressions"]["preset"];
    vowels["aa"] = vowels["oh"] = parse_json(R"({"materialColorBinds": [{"material": 0}]})");
    write("painted.gltf", model.dump());
    vowels["aa"] = parse_json(R"({"morphTargetBinds": [{"node": 0, "index": 0, "weight": 1}]})");
    write("partly.gltf", model.dump());
    for (const auto& [name, rig] : Pairs{{"painted", "key"}, {"partly", "vrm"}}) {
        const Json report = json_of("lipsync a.wav --base=" + std::string(name) + ".gltf");
        EXPECT_EQ(report["rig"]["kind"], rig);
        EXPECT_EQ(report["findings"].at(0)["code"], "lipsync.material-expression");
    }
}

} // namespace
} // namespace troupe::toolkit
