"""The fuzzers' first inputs: the examples and fixtures, what troupe converts them to, and made-up programs."""

import json
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))
sys.path.insert(0, str(ROOT / "examples/evilengine"))
import make_characters as sailors  # noqa: E402
from dub_seeds import make_dub_seeds  # noqa: E402
from engine_seeds import make_jstudio_files, make_oni_files, make_scenes  # noqa: E402
from sonic_text_seeds import make_sonic_text_seeds  # noqa: E402
from sonic_texture_seeds import make_sonic_texture_seeds  # noqa: E402
from support.heavy_iron import Build, Cutscene, cutscene_assets  # noqa: E402
from support.sonic_programs import Memory, chrmodels  # noqa: E402

LARGEST = 256 << 10


def make_programs(troupe, folder):
    table = subprocess.run([troupe, "info", "--face", "--json"], capture_output=True, check=True).stdout
    memory = Memory(0x700000)
    memory.put_table([row["steps"] or [[1, 0]] for row in json.loads(table)["animations"]], 0x700000, 0x700200)
    (folder / "sonic.exe").write_bytes(memory.as_pe(0x400000))
    (folder / "CHRMODELS.dll").write_bytes(chrmodels())


def make_nested_archives(troupe, folder):
    """Archives inside archives, both compressed and not."""
    scene = ROOT / "examples/jstudio/shrine.stb"
    hop = ROOT / "examples/evilengine/demo.HOP"
    for extension in ("arc", "szs"):
        inner = ROOT / "examples/jstudio/landing.szs"
        for depth in range(3):
            outer = folder / f"nested{depth}.{extension}"
            members = ["--with", inner, *(["--with", hop] if depth == 2 else [])]
            subprocess.run([troupe, "convert", scene, *members, "-o", outer], capture_output=True, check=True)
            inner = outer


def make_packed_files(folder):
    """A short sound in each compressed format, and a zip."""
    outputs = [
        word for name in ("a.mp3", "a.flac", "a.ogg", "a.opus", "a.oga") for word in ("-t", "0.2", folder / name)
    ]
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", ROOT / "examples/evilengine/hello.wav", *outputs], check=True)
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mod/a.txt", "text " * 20)


def make_renderware(folder):
    """The example's models are longer than a fuzzer's input may be, and it has no Xbox texture."""
    shape = sailors.ball(sailors.HEAD, sailors.SKIN, (0, 1, 0), (1, 1, 1), detail=2, jaw=sailors.chin)
    for sailor in sailors.SAILORS:
        (folder / f"{sailor.name}.dff").write_bytes(sailors.model(sailor, [shape]))
    for flags, depth, compression in [(0x2500, 8, 0), (0x600, 32, 0), (0x500, 16, 0x0E)]:
        fields = sailors.fields("<I68xI4x2H4BI1056x", 5, flags, 8, 4, depth, 1, 4, compression, 32)
        (folder / f"xbox{depth}.rw3").write_bytes(sailors.chunk(0x16, sailors.chunk(0x15, fields)))


def make_font(folder):
    """A BFN font of four cells."""
    sheet = struct.pack(">4HI5H2x", 0, 3, 4, 4, 64, 2, 2, 2, 8, 8) + bytes(range(64))
    parts = {
        b"INF1": bytes(12),
        b"GLY1": sheet,
        b"MAP1": struct.pack(">4H", 0, 65, 68, 0),
        b"WID1": b"\0\0\0\3" + bytes(8),
    }
    body = b"".join(tag + struct.pack(">I", 8 + len(part)) + part for tag, part in parts.items())
    (folder / "a.bfn").write_bytes(struct.pack(">8s2I16x", b"FONTbfn1", 32 + len(body), len(parts)) + body)


def make_dub(folder):
    """Audacity's labels, and a cutscene for each game and byte order."""
    (folder / "labels.txt").write_text("0.5\t1.5\tCAPT001 take 2\n\\\t100\t900\n2,0\t2,0\tMATE001\n")
    for build in (Build(game, console) for game in ("bfbb", "tssm") for console in ("gamecube", "xbox")):
        scene = Cutscene(build, "cin_dock", {0: ["dock_l", "dock_r"]}, sizes=(64, 32))
        (folder / f"{build.game}-{build.console}.HOP").write_bytes(build.archive(cutscene_assets([scene], 22050)))


def make_seeds(troupe, folder):
    """One folder serves every target, since libFuzzer keeps only the inputs that reach new code."""
    folder.mkdir(parents=True, exist_ok=True)
    make_programs(troupe, folder)
    make_font(folder)
    make_sonic_text_seeds(folder)
    make_packed_files(folder)
    make_renderware(folder)
    make_dub(folder)
    make_jstudio_files(troupe, folder)
    make_oni_files(troupe, folder)
    make_scenes(troupe, folder)
    make_nested_archives(troupe, folder)
    sources = sorted(
        path for top in ("examples", "tests/fixtures") for path in (ROOT / top).rglob("*") if path.is_file()
    )
    for number, source in enumerate(sources):
        stem = folder / f"{number}-{source.stem}"
        Path(f"{stem}{source.suffix}").write_bytes(source.read_bytes())
        for extension in ("json", "glb", "gltf", "csv"):
            subprocess.run(
                [troupe, "convert", source, "-o", f"{stem}-as.{extension}"], capture_output=True, check=False
            )
        subprocess.run([troupe, "extract", source, "-o", f"{stem}-members"], capture_output=True, check=False)
    for path in folder.rglob("*"):
        if path.is_file() and path.suffix == ".wav":
            # Its header then claims an open-ended stream, so that a short start of it is whole.
            sound = path.read_bytes()[:4096]
            size_at = sound.index(b"data") + 4
            path.write_bytes(sound[:size_at] + b"\0\xf0\xff\x7f" + sound[size_at + 4 :])
        elif path.is_file() and path.stat().st_size > LARGEST:
            path.unlink()
    make_dub_seeds(folder / "dub")
    make_sonic_texture_seeds(folder / "sonic-textures")


if __name__ == "__main__":
    make_seeds(sys.argv[1], Path(sys.argv[2]))
