"""Makes this folder's files with eSpeak NG, FFmpeg and troupe: `make.py PATH_TO_TROUPE`."""

import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))
from support.heavy_iron import asset_id, block  # noqa: E402

RATE = 22050


class Line(NamedTuple):
    sound: str
    character: str
    speaker: str
    voice: str
    words: str
    take: str | None  # In Spanish. One line has none, to show an unfinished dub.


LINES = [
    Line("CAPT001", "captain", "CAPTAIN_NPC", "m3", "Ahoy! Who goes there?", "¡Alto! ¿Quién va?"),
    Line("MATE001", "mate", "pc", "f3", "Only me, with the map.", "Soy yo, con el mapa."),
    Line("CAPT002", "captain", "CAPTAIN_NPC", "m3", "Then climb aboard!", "¡Pues sube a bordo!"),
    Line("MATE002", "mate", "pc", "f3", "Aye aye!", None),
]


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL)


def speak(words: str, voice: str, output: Path, *options: object) -> None:
    with tempfile.NamedTemporaryFile(suffix=".wav") as spoken:
        run("espeak-ng", "-v", voice, "-s", 150, "-w", spoken.name, words)
        run("ffmpeg", "-v", "error", "-y", "-i", spoken.name, "-bitexact", *options, output)


def empty_archive() -> bytes:
    """A Battle for Bikini Bottom archive for the GameCube, without assets."""
    header = block(
        "PACK",
        block("PVER", 2, 0x000A000F, 1),
        block("PFLG", 0x0229002E),
        block("PCNT", 0, 0, 0, 0, 0),
        block("PCRT", 1062374400, "Mon Sep 01 00:00:00 2003"),
        block("PMOD", 1062374400),
        block("PLAT", "GC", "GameCube", "NTSC", "US Common", "Sponge Bob"),
    )
    directory = block("DICT", block("ATOC", block("AINF", 0)), block("LTOC", block("LINF", 0)))
    return block("HIPA") + header + directory + block("STRM", block("DHDR", 0xFFFFFFFF), block("DPAK", 0))


def talk_box() -> bytes:
    text = "{pb}".join(
        f"{{sound:{line.sound};speaker={line.speaker}}}{{i:{line.character}_name_text}}{line.words}" for line in LINES
    ).encode()
    return struct.pack(">I", len(text)) + text + bytes(4 - len(text) % 4)


def sound_table() -> bytes:
    """Entries for streams of one silent frame, which `dub` then replaces."""
    entries = [struct.pack(">3I84xI", 14, 16, RATE, asset_id(line.sound)) for line in LINES]
    return struct.pack(">4I", 0, 0xCDCDCDCD, len(LINES), 0) + b"".join(entries)


def make_archive(troupe: str, scratch: Path) -> bytes:
    archive = scratch / "demo.HOP"
    archive.write_bytes(empty_archive())
    sounds = [(line.sound, "SNDS", bytes(32)) for line in LINES]
    for name, kind, data in [("dock_text", "TEXT", talk_box()), *sounds, ("sound_info", "SNDI", sound_table())]:
        (scratch / name).write_bytes(data)
        run(troupe, "put", archive, scratch / name, "--type", kind, "-o", archive)
    (scratch / "voices").mkdir()
    for line in LINES:
        speak(line.words, f"en-us+{line.voice}", scratch / "voices" / f"{line.sound}.wav")
    run(troupe, "dub", archive, scratch / "voices", "-o", archive)
    return archive.read_bytes()


def main(troupe: str) -> None:
    speak("Hello! Watch my mouth move as I speak.", "en-us", HERE / "hello.wav", "-ar", 16000, "-af", "volume=-1dB")
    run("ffmpeg", "-y", "-i", HERE / "hello.wav", "-bitexact", "-b:a", "24k", HERE.parent / "avatar/hello.opus")
    (HERE / "takes").mkdir(exist_ok=True)
    for line in LINES:
        if line.take:
            speak(line.take, f"es+{line.voice}", HERE / "takes" / f"{line.sound}.opus", "-b:a", "24k")
    with tempfile.TemporaryDirectory() as scratch:
        (HERE / "demo.HOP").write_bytes(make_archive(troupe, Path(scratch)))


if __name__ == "__main__":
    main(sys.argv[1])
