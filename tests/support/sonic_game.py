"""Made-up installations of Sonic Adventure, and a model of how the Mod Loader reads a mod's subtitles."""

import re
import runpy
import struct
from pathlib import Path
from types import SimpleNamespace

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/sonic"
LANGUAGES = ("Japanese", "English", "French", "Spanish", "German")
EV1, EV2, EV3 = 0x2C12BD8, 0x2C0F2B8, 0x2C0F064

# The example's writers, which share no code with troupe.
make = SimpleNamespace(**runpy.run_path(str(EXAMPLE / "make_game.py")))


def put(folder, files):
    for place, data in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(data.encode() if isinstance(data, str) else data)


def program(tables=None, more=None):
    """Its tables lie in one section, as the game's do."""
    sections = make.subtitle_sections(make.SUBTITLES if tables is None else tables)
    texts, first = sections.pop(make.TEXTS), min(sections)
    data = bytearray(max(sections) + 20 - first)
    for address, pointers in sections.items():
        data[address - first : address - first + 20] = pointers
    return make.windows_program({**(more or {}), make.TEXTS: texts, first: bytes(data)})


def afs(members, names=None, pointer_first=True):
    """None is an entry of zeros. The pointer to the names follows the entries, or stands before the first data."""
    start = -(-(16 + 8 * len(members)) // 2048) * 2048
    head, body = struct.pack("<4sI", b"AFS", len(members)), b""
    for member in members:
        head += bytes(8) if member is None else struct.pack("<2I", start + len(body), len(member))
        body += (member or b"") + bytes(-len(member or b"") % 2048)
    table = b"".join(struct.pack("48s", name) for name in names or [])
    pointer = struct.pack("<2I", start + len(body), len(table)) if names else b""
    head = (head + pointer).ljust(start, b"\0") if pointer_first else head.ljust(start - len(pointer), b"\0") + pointer
    return head + body + table


def afs_entries(data):
    return list(struct.iter_unpack("<2I", data[8 : 8 + 8 * int.from_bytes(data[4:8], "little")]))


def dat_members(data):
    entries = struct.iter_unpack("<3I", data[20 : 20 + 12 * int.from_bytes(data[16:20], "little")])
    return {data[name : data.index(0, name)].decode(): data[at : at + size] for name, at, size in entries}


def packed(data, key=0x5A, size=None):
    """A DAT's LZSS. It copies from the zeroed ring too, and from bytes that the same copy writes."""
    seen, at, items = bytes(4096) + data, 4096, []
    while at < len(seen):
        lengths = (n for n in range(min(18, len(seen) - at), 2, -1) if seen.rfind(seen[at : at + n], 0, at + n - 1) > 0)
        length = next(lengths, 1)
        source = seen.rfind(seen[at : at + length], 0, at + length - 1)
        length = length if at - source < 4096 else 1
        ring = (source + 4078) % 4096
        items.append(bytes([ring & 255, ring >> 4 & 0xF0 | length - 3]) if length > 1 else seen[at : at + 1])
        at += length
    groups = (items[i : i + 8] for i in range(0, len(items), 8))
    body = b"".join(bytes([sum((len(x) == 1) << i for i, x in enumerate(g))]) + b"".join(g) for g in groups)
    return struct.pack("<15sBI", b"compress v1.0", key, size or len(data)) + bytes(byte ^ key for byte in body)


def glyph(font, code):
    """Its pixels, as (x, y)."""
    rows = [int.from_bytes(font[88 * code + 16 + 3 * y :][:3], "big") for y in range(24)]
    return {(x, y) for y, row in enumerate(rows) for x in range(24) if row >> 23 - x & 1}


def without_escapes(text):
    return re.sub(r"\\(.?)", lambda found: {"n": "\n", "r": "\r"}.get(found[1], found[1]), text)


def read_ini(path):
    sections = {"": {}}
    keys = sections[""]
    for line in re.split("\r?\n", path.read_bytes().decode("latin-1")):
        content = re.match(r"(\\.|[^;])*", line)[0]
        if content.startswith("["):
            keys = sections.setdefault(content[1 : content.index("]")], {})
        elif "=" in content:
            key, value = content.split("=", 1)
            keys[key] = without_escapes(value)
    return sections


def loaded(mod):
    """By a table's address and the language: the bytes that the game gets, with None for a null pointer."""
    paths = {str(path)[len(str(mod)) + 1 :].lower(): path for path in mod.rglob("*")}
    settings, tables = read_ini(mod / "mod.ini")[""], {}
    for keys in read_ini(paths[settings["EXEData"].lower()]).values():
        if keys.get("type") != "cutscenetext":
            continue
        table = tables[int(keys["address"], 16) + 0x400000] = {}
        for number, language in enumerate(LANGUAGES):
            page = settings.get(f"Codepage{language}", 1252 if number > 1 else 932)
            if "codepage" in keys:
                page = keys["codepage"] if number > 1 else 932
            text = paths[f"{keys['filename']}/{language}.txt".lower()].read_bytes().decode()
            lines = re.split("\r?\n", text)[: -1 if text.endswith("\n") else None]
            table[language] = [without_escapes(line).encode(f"cp{page}", "replace") or None for line in lines]
    return tables


def stock(tables=None):
    """The same for the game itself."""
    return {
        address: {
            language: [
                (entry[i] if entry[i].startswith("\t") else "\a" + entry[i]).encode(page) if entry[i] else None
                for entry in entries
            ]
            for i, (language, page) in enumerate(zip(LANGUAGES, make.CODE_PAGES, strict=True))
        }
        for address, entries in (tables or make.SUBTITLES).items()
    }


def hand_made_mod(french=("\aUn", "\aDeux"), section="", settings=""):
    """The files of a mod that replaces the first event, as its author would type them."""
    files = {
        "mod.ini": f"Name=Old\r\nAuthor=A team\r\nEXEData=data.ini\r\n{settings}",
        "data.ini": "; Ours\r\n[intro]\r\ntype=cutscenetext\r\naddress=2812BD8\r\nfilename=Scenes/Intro\r\n" + section,
    }
    for i, language in enumerate(LANGUAGES):
        own = ["\a" * bool(entry[i]) + entry[i] for entry in make.SUBTITLES[EV1]]
        files[f"Scenes/Intro/{language}.txt"] = "".join(f"{line}\r\n" for line in (french if i == 2 else own))
    return files
