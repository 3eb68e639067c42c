"""Makes the folder `game`: a stand-in for Sonic Adventure with three events, their subtitles and voices, and a font.

All its words and sounds are this project's. Its `sonic.exe` only holds data, and can't be run.
It needs eSpeak NG, FFmpeg, Pillow and the DejaVu fonts.
"""

import struct
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont  # type: ignore[import]

GAME = Path(__file__).resolve().parent / "game"
TYPEFACE = "/usr/share/fonts/truetype/dejavu/DejaVuSansCondensed-Bold.ttf"
ACCENTED = "ÀÂÄÇÈÉÊÍÎÑÓÔÖÚÜßàáâäçèéêíîïñóôöùúûü¡¿…"
CODE_PAGES = ("cp932", "cp932", "cp1252", "cp1252", "cp1252")
IMAGE_BASE, TEXTS, JAPANESE_DURATIONS, ENGLISH_DURATIONS = 0x400000, 0x2000000, 0x910680, 0x911688

# By the address of an event's table: each entry in Japanese, English, French, Spanish and German.
SUBTITLES = {
    0x2C12BD8: [
        ("いい朝だ！", "What a fine morning!", "Quelle belle matinée !", "¡Qué buena mañana!", "Ein schöner Morgen!"),
        ("", "Time for a run…", "Allons courir.", "Vamos a correr.", "Zeit zu laufen."),
    ],
    0x2C0F2B8: [
        ("ハチミツはどこ？", "Where is my honey?", "Où est mon miel ?", "¿Y mi miel?", "Wo ist mein Honig?"),
        ("いただいたぞ！", "I took it all!", "J'ai tout pris !", "¡La tengo toda!", "Ich habe alles!"),
        ("さらばだ！", "Goodbye!", "Au revoir !", "¡Adiós!", "Tschüß!"),
    ],
    0x2C0F064: [
        ("おや？", "Hello?", "Ohé ?", "¿Hola?", "Hallo?"),
        ("あしあとだ", "Footprints!", "Des traces !", "¡Huellas!", "Fußspuren!"),
        (
            "うみへ\nつづいている",
            "They lead down\nto the beach.",
            "Elles mènent\nà la plage.",
            "Llevan hasta\nla playa.",
            "Sie führen\nzum Strand.",
        ),
        ("まて！", "Wait for me!", "Attends-moi !", "¡Espérame!", "Warte auf mich!"),
        ("さらばだ！", "Goodbye!", "Au revoir !", "¡Adiós!", "Tschüß!"),
    ],
}

# By number: eSpeak's voice, and the words.
VOICES = {
    400: ("en-us+m3", "What a fine morning!"),
    401: ("en-us+m3", "Hey!"),
    402: ("en-us+m3", "Hello?"),
    403: ("en-us+m3", "Time for a run."),
    411: ("en-us+m3", "Where is my honey?"),
    412: ("en+m7", "I took it all!"),
    413: ("en+m7", "Goodbye!"),
    414: ("en-us+m3", "Footprints!"),
    415: ("en-us+m3", "They lead down to the beach."),
    416: ("en-us+m3", "Wait for me! Goodbye!"),
    417: ("en-us+f4", "Here I am!"),
}


def windows_program(sections: Mapping[int, bytes]) -> bytes:
    """A PE file with these bytes at these addresses, and no code."""
    header = bytearray(0x138)
    header[:2], header[0x3C] = b"MZ", 0x40
    struct.pack_into("<4s2H12x2HH26xI", header, 0x40, b"PE", 0x14C, len(sections), 224, 0, 0x10B, IMAGE_BASE)
    offset = len(header) + 40 * len(sections)
    for address, data in sections.items():
        header += struct.pack("<8s4I16x", b".data", len(data), address - IMAGE_BASE, len(data), offset)
        offset += len(data)
    return bytes(header) + b"".join(sections.values())


def subtitle_sections(tables: Mapping[int, Sequence[Sequence[str]]]) -> dict[int, bytes]:
    """An entry gets the centring code unless it opens with a tab. An empty one is a null pointer."""
    texts = bytearray()

    def add(data: bytes) -> int:
        texts.extend(data + bytes(-len(data) % 4))
        return TEXTS + len(texts) - len(data) - -len(data) % 4

    def add_text(text: str, page: str) -> int:
        return add((text if text.startswith("\t") else "\a" + text).encode(page) + b"\0") if text else 0

    sections = {}
    for address, entries in tables.items():
        columns = [[add_text(entry[i], page) for entry in entries] for i, page in enumerate(CODE_PAGES)]
        sections[address] = struct.pack("<5I", *(add(struct.pack(f"<{len(c)}I", *c)) for c in columns))
    return {TEXTS: bytes(texts), **sections}


def font() -> bytes:
    typeface = ImageFont.truetype(TYPEFACE, 19)
    records = []
    for code in range(256):
        letter = bytes([code]).decode("cp1252", "replace")
        cell = Image.new("L", (48, 24))
        if " " < letter <= "~" or letter in ACCENTED:
            ImageDraw.Draw(cell).text((8, 19), letter, 255, typeface, "ls")
        cell = cell.convert("1", dither=Image.Dither.NONE)
        left = (cell.getbbox() or [0])[0]
        rows = cell.crop((left, 0, left + 24, 24)).tobytes()
        records.append(struct.pack("<H14s", code, bytes.fromhex("00FF0307110D33")) + rows)
    return b"".join(records)


def dat_bank(members: Mapping[str, bytes], magic: bytes = b"archive  V2.DMZ") -> bytes:
    name_at = 20 + 12 * len(members)
    names = [name.encode() + b"\0" for name in members]
    data_at = name_at + sum(map(len, names))
    directory = struct.pack("<16sI", magic, len(members))
    for name, data in zip(names, members.values(), strict=True):
        directory += struct.pack("<3I", name_at, data_at, len(data))
        name_at, data_at = name_at + len(name), data_at + len(data)
    return directory + b"".join([*names, *members.values()])


def spoken(voice: str, words: str) -> bytes:
    """As ADX. FFmpeg leaves the sample count out when it writes to a pipe."""
    speak = ["espeak-ng", "-v", voice, "-s", "170", "-z", "--stdout", words]
    sound = subprocess.run(speak, capture_output=True, check=True).stdout
    encode = ["ffmpeg", "-v", "error", "-i", "-", "-ar", "11025", "-f", "adx", "-"]
    adx = subprocess.run(encode, input=sound, capture_output=True, check=True).stdout
    blocks = (len(adx) - 36) // 18 - 1
    return adx[:12] + struct.pack(">I", 32 * blocks) + adx[16:]


def main() -> None:
    files = {"system/FONTDATA1.BIN": font()}
    durations = bytearray(2 * 2049)
    for number, (voice, words) in VOICES.items():
        sound = files[f"system/sounddata/voice_us/wma/{number:04}.adx"] = spoken(voice, words)
        struct.pack_into("<h", durations, 2 * number, int.from_bytes(sound[12:16], "big") * 1000 // 11025)
    cries = {f"B06_00_0{i}.ADX": spoken("en-us+m3", words) for i, words in enumerate(["Ha!", "Up!"])}
    files["system/sounddata/se/CRIES_BANK06.dat"] = dat_bank(cries)
    tables = {JAPANESE_DURATIONS: bytes(durations), ENGLISH_DURATIONS: bytes(durations)}
    files["sonic.exe"] = windows_program(tables | subtitle_sections(SUBTITLES))
    for place, data in files.items():
        (GAME / place).parent.mkdir(parents=True, exist_ok=True)
        (GAME / place).write_bytes(data)


if __name__ == "__main__":
    main()
