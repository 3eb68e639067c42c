"""Commands that can't be carried out say why, and leave nothing behind."""

import shlex
import shutil

import pytest

USAGE, INPUT = 2, 1

SHARED = [
    ("play hello.wav", INPUT, "play can't take this recording"),
    ("put hello.wav stage.glb -o x", INPUT, "Give the game's archive first"),
    ("play empty", INPUT, "holds no file that play takes"),
    ("put notes.txt hello.wav -o x", INPUT, "notes.txt"),
    ("dub landing.szs hello.wav -o x.szs", USAGE, "dub doesn't apply to JStudio files"),
    ("extract hello.wav -o out", INPUT, "is not an archive"),
    ("extract notes.txt -o out", INPUT, "notes.txt"),
    ("extract takes -o out", USAGE, "not a folder"),
    ("convert hello.wav stage.glb -o x.wav", USAGE, "can't become .wav"),
    ("convert stage.glb -o x.wav", USAGE, "can't become .wav"),
    ("convert landing.json --base notes.txt -o x.stb", INPUT, "notes.txt"),
    ("lipsync hello.wav stage.glb -o x.glb", INPUT, "write --base before its name"),
    ("convert spanish.csv -o mod", USAGE, "only with --base (the game's folder, its disc image or one of its files)"),
    ("dub takes game.rvz -o x.xdelta", INPUT, "takes: dub can't start with this. Give the game's archive first"),
    ("dub takes voices -o mod", USAGE, "Give the game's file first, or give --game sonic"),
    ("lipsync hello.wav --gain 1,5", USAGE, "write decimals with a point"),
    ("lipsync hello.wav --gain -1", USAGE, "--gain"),
    ("lipsync hello.wav --gate 6", USAGE, "--gate"),
    ("play demo.HOP --fps 0", USAGE, "--fps"),
    ("play demo.HOP --fps 9999", USAGE, "--fps"),
]

HEAVY_IRON = [
    ("dub hello.wav demo.HOP -o x.HOP", INPUT, "Give the game's archive first"),
    ("dub takes takes -o x --game bfbb", INPUT, "no HIP/HOP archive"),
    ("dub demo.HOP empty -o x.HOP", INPUT, "holds no WAV"),
    ("dub demo.HOP takes --as MATE001 -o x.HOP", USAGE, "--as names the sound of one take, but 3"),
    ("dub demo.HOP takes --game tssm -o x.HOP", USAGE, "can't move an archive to another game"),
    ("dub demo.HOP takes -o x.csv", USAGE, "the output is an archive"),
    ("dub demo.HOP takes -o x.glb", USAGE, "the output is an archive"),
    ("dub . takes -o -", USAGE, "-o must name a folder"),
    ("dub demo.HOP hello.wav --skip-unmatched -o x.HOP", INPUT, 'has no sound "hello"'),
    ("put demo.HOP empty -o x.HOP", INPUT, "holds no file to put"),
    ("put demo.HOP notes.txt hello.wav --as a -o x.HOP", USAGE, "--as names one asset"),
    ("put demo.HOP notes.txt --type LONGER -o x.HOP", USAGE, "one to four characters"),
    ("put demo.HOP notes.txt --type TEXT --layer 99 -o x.HOP", INPUT, "layer"),
    ("put demo.HOP notes.txt notes.txt --type TEXT -o x.HOP", INPUT, "are both meant for"),
    ("lipsync demo.HOP --select MATE009", INPUT, "MATE001"),
    ("lipsync hello.wav --base demo.HOP", USAGE, "-o is missing"),
    ("lipsync hello.wav stage.glb", INPUT, "lipsync can't take this glTF scene"),
    ("lipsync empty", INPUT, "no recording"),
    ("lipsync hello.wav -o x.HIP", USAGE, "only with --base (HIP/HOP archive)"),
    ("lipsync hello.wav -o x.png", USAGE, ".jaw, .json, .csv or a folder: Write mouth curves"),
    ("lipsync takes --as MATE001 -o x.jaw", USAGE, "--as names the sound of one curve, but there are 3"),
    ("lipsync hello.wav --base stage.glb -o x.jaw", USAGE, "must be one of these: JAW table"),
    ("lipsync hello.wav --base stage.glb -o x.glb", INPUT, "has no morph target"),
    ("lipsync hello.wav --base demo.HOP -o x.glb", USAGE, "the output is an archive"),
    ("lipsync hello.wav --base demo.HOP -o x.jaw", USAGE, ".hip, .hop or .json"),
    ("convert demo.HOP -o x.png", USAGE, ".wav or a folder: Export sounds"),
    ("convert demo.HOP --repack -o x.json", USAGE, "can't become .json with these options"),
    ("convert demo.HOP --select MATE001 --repack -o x.HOP", USAGE, "with --repack: Pack one whole archive"),
    ("convert empty --game bfbb -o x.jaw", INPUT, "holds no file that convert takes"),
]

JSTUDIO = [
    ("play landing.szs shrine.stb", USAGE, "play takes one cutscene, but has 2"),
    ("play messages.szs", INPUT, "it holds no cutscene"),
    ("play messages.json", INPUT, "can't take this BMG text"),
    ("play landing.szs --select camrea", INPUT, 'did you mean "camera"'),
    ("play shrine.stb --select demo.stb", INPUT, 'no object "demo.stb"'),
    ("play landing.szs --select dmeo.stb", INPUT, 'did you mean "demo.stb"'),
    ("play landing.szs --origin 1,2,x", USAGE, "expected X,Y,Z"),
    ("play landing.szs --origin 1,2,3,4,5", USAGE, "expected X,Y,Z"),
    ("play landing.szs --origin 1,2,3e20", USAGE, "expected X,Y,Z"),
    ("play landing.szs --demo forest", USAGE, "give that file with --demos"),
    ("play landing.szs --demos demos.txt --demo last", INPUT, "landing/forest"),
    ("play landing.szs --messages landing.szs", INPUT, "it holds no BMG text"),
    ("play landing.szs --messages hello.wav", INPUT, "audio data"),
    ("convert landing.szs --select wave.bck -o x.stb", INPUT, '"wave.bck" is no cutscene'),
    ("convert landing.szs shrine.stb -o x.json", USAGE, "one cutscene, text, archive or glTF scene at a time"),
    ("convert landing.json --with wave.bck -o x.stb", USAGE, "--with adds to an archive"),
    ("convert messages.json --base shrine.stb -o x.stb", USAGE, "another kind of file"),
    ("convert landing.json --base messages.szs -o x.szs", USAGE, "has no .stb to replace"),
    ("extract shrine.stb -o out", INPUT, "is not an archive"),
    ("put shrine.stb wave.bck -o x.stb", INPUT, "put can't take this STB cutscene"),
    ("put landing.szs wave.bck hello.wav --as x -o x.szs", USAGE, "--as names the place of one file"),
    ("put landing.szs landing.json -o x.szs", USAGE, "put stores files as they are"),
    ("put landing.szs messages.json -o x.szs", USAGE, "put stores files as they are"),
    ("put landing.szs wave.bck --as . -o x.szs", INPUT, "wave.bck"),
]

ONI = [
    ("play TRBSrivet.oni", USAGE, "there is no animation. Give a TRAM file"),
    ("play TRBSrivet.oni TRAMrivet_kick.oni TRAMrivet_walk.oni", USAGE, "there are 2 animations"),
    ("play TRAMrivet_kick.oni", INPUT, "an animation needs a body"),
    ("play TRBSrivet.oni TRAMrivet_kick.oni --overlay TRBSrivet.oni", INPUT, "TRAM"),
    ("info ONCCrivet.oni --select rivet", INPUT, "TRBSrivet"),
    ("info ONCCrivet.oni --select rivet_kcik", INPUT, "rivet_kick"),
    ("extract TRBSrivet.oni -o out", INPUT, "is not an archive"),
    ("convert TRBSrivet.oni -o x.png", USAGE, "only a texture"),
    ("convert TXMPrivet_head.oni TXMPrivet_limb.oni -o x.png", USAGE, "there are 2 textures"),
    ("convert TXMPrivet_head.oni --mipmap 12 -o x.png", INPUT, "mipmap"),
    ("convert TRBSrivet.oni TRACrivet.oni -o x.oni", USAGE, "there are 2 instances"),
    ("convert TRBSrivet.oni TRACrivet.oni --as x -o out/", USAGE, "there are 2 instances"),
    ("convert TRBSrivet.oni --to dat", USAGE, "level"),
    ("convert TRBSrivet.oni -o x.wav", USAGE, ".glb or .gltf: Export a character"),
    ("convert empty --game oni -o x.oni", INPUT, "no Oni level"),
    ("put TRACrivet.oni hello.wav -o x.oni", INPUT, "only a .oni file"),
    ("put TRACrivet.oni TRBSrivet.oni -o x.oni", INPUT, "a TRAC with animations"),
    ("put TRBSrivet.oni TRAMrivet_kick.oni -o x.oni", INPUT, "a TRAC with animations"),
    ("put TRACrivet.oni TRAMrivet_kick.oni TRAMrivet_walk.oni --as x -o x.oni", USAGE, "--as names one instance"),
    ("put TRACrivet.oni TRAMrivet_kick.oni -o x.glb", USAGE, ".oni or .json: Add animations"),
]

SONIC = [
    ("check --character big", USAGE, "there is nothing to check"),
    ("play --face E0 --gameplay hurt", USAGE, "--gameplay"),
    ("play cues.json voices/0001.wav voices/0002.wav", USAGE, "voice"),
    ("extract pip.sa1mdl -o out", INPUT, "is not an archive"),
    ("lipsync empty --game sonic", INPUT, "empty"),
    ("lipsync voices --game sonic --face E0", USAGE, "--face"),
    ("lipsync voices/0001.wav --game sonic -o x.png", USAGE, ".svg: Plan a face"),
    ("convert voices/0001.wav --game sonic -o x.h", USAGE, "take it: info, check, lipsync"),
    ("convert cutscene.cpp -o x.json", USAGE, "take it: info, check"),
    ("convert cues.json table.json -o x.json", USAGE, "one file at a time"),
    ("convert cues.json -o x.saanim", USAGE, ".json: Write a cue sheet"),
    ("convert table.json -o x.h", USAGE, ".lst: Make a patch list"),
    ("convert --game sonic -o x.h", USAGE, ".json: Write the face table"),
    ("convert pip.sa1mdl -o x.saanim", USAGE, ".sa1mdl: Convert a model"),
    ("convert pip.saanim -o x.sa1mdl", USAGE, ".saanim: Convert a motion"),
    ("convert stage.glb -o x.saanim", USAGE, "only with --base (SA Tools model"),
    ("convert stage.glb --base pip.saanim -o x.h", USAGE, "Take a head's shape keys"),
    ("convert cues.json -o x.glb", USAGE, "sa1mdl"),
    ("convert pip.sa1mdl --character amy --to mod", USAGE, "its folder"),
    ("convert pip.sa1mdl --character amy -o other.ini", USAGE, "named mod.ini"),
    ("convert pip.sa1mdl --character tikal --to mod -o mod", INPUT, "Tikal"),
]


@pytest.mark.parametrize(("command", "status", "cause"), SHARED + HEAVY_IRON + JSTUDIO + ONI + SONIC)
def test_a_refusal_names_its_cause(troupe, examples, tmp_path, command, status, cause):
    for engine in ("evilengine", "jstudio", "oni", "sonic", "disc", "translation"):
        ignore = None if engine == "evilengine" else shutil.ignore_patterns("takes", "game")
        shutil.copytree(examples / engine, tmp_path, ignore=ignore, dirs_exist_ok=True)
    (tmp_path / "empty").mkdir()
    (tmp_path / "notes.txt").write_text("Record the captain again.\n")
    assert cause in troupe.error(*shlex.split(command), status=status)


def test_a_cutscene_needs_its_own_file_as_the_base(troupe, examples):
    troupe("convert", examples / "jstudio/landing.szs", "-o", "shot.glb")
    message = troupe.error("convert", "shot.glb", "--base", examples / "jstudio/world", "-o", "out")
    assert "give the scene's own file" in message
