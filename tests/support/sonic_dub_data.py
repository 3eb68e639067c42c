"""The data file of a Sonic Adventure dub, written from docs/formats/sonic-dub.md alone."""

import struct
import zlib

MAGIC = b"SADXDUB\x1a"
JAPANESE, ENGLISH = range(2)
NOBODY, SONIC, TAILS, KNUCKLES, AMY, TIKAL = range(6)
FOLLOW, ALWAYS = range(2)
ANY, NEUTRAL, ANGRY, HAPPY = range(4)


def voice(number=400, steps=((), (), ()), ms=1100, language=ENGLISH, speaker=SONIC, policy=FOLLOW, mood=ANY):
    lists = (struct.pack("<H", len(each)) + b"".join(map(bytes, each)) for each in steps)
    return struct.pack("<2H4B", number, ms, language, speaker, policy, mood) + b"".join(lists)


def sealed(body, version=1):
    return MAGIC + struct.pack("<2I", version, zlib.crc32(body)) + body


def data_file(*voices, speakers=b""):
    return sealed(struct.pack("<H", len(speakers)) + speakers + struct.pack("<H", len(voices)) + b"".join(voices))


def _bad_files():
    good = data_file(voice(steps=([(4, 7)], [], [])))
    body = good[16:]
    return {
        "empty": (b"", "ends too soon", None),
        "another kind": (b"RIFF" + good[4:], "not the data of a dub", None),
        "short header": (good[:14], "ends too soon", "the file"),
        "newer": (sealed(body, version=2), "another version", "has version 2"),
        "flipped bit": (good[:-5] + bytes([good[-5] ^ 1]) + good[-4:], "checksum is wrong", "checksum is wrong"),
        "cut short": (good[:-1], "checksum is wrong", "checksum is wrong"),
        "too few voices": (sealed(b"\0\0\2\0" + body[4:]), "ends too soon", "2 voices"),
        "too few steps": (sealed(body[:-2] + b"\xff\xff\1\1"), "ends too soon", "65535 steps"),
        "trailing": (sealed(body + b"\0"), "bytes after the last voice", "bytes after the last voice"),
        "number": (data_file(voice(2049)), "above 2048", "voice 2049 isn't in the game"),
        "twice": (data_file(voice(), voice(401), voice()), "there twice", "voice 400 is there twice"),
        "language": (data_file(voice(language=2)), "language is unknown", "has the language 2"),
        "speaker": (data_file(voice(speaker=6)), "speaker is unknown", "has the speaker 6"),
        "policy": (data_file(voice(policy=2)), "policy is unknown", "has the policy 2"),
        "mood": (data_file(voice(mood=4)), "mood is unknown", "has the mood 4"),
        "no ticks": (data_file(voice(steps=([(0, 1)], [], []))), "1 to 127 ticks", "a step of 0 ticks"),
        "many ticks": (data_file(voice(steps=([], [(128, 1)], []))), "1 to 127 ticks", "a step of 128 ticks"),
        "expression": (data_file(voice(steps=([], [], [(1, 20)]))), "above 19", "has the expression 20"),
        "stock speaker": (data_file(speakers=b"\1\6"), "speaker is unknown", "voice 1 has the speaker 6"),
        "stock speakers": (data_file(speakers=bytes(2050)), "more than 2049", "2050 speakers"),
    }


# For each kind of bad file: its bytes, what the DLL logs, and what the tool says if it knows the file for a dub's.
BAD_FILES = _bad_files()


def file_of_size(size):
    """A good file of exactly this many bytes, which must be some thousands."""
    full, rest = divmod(size - len(data_file()) - len(voice()), len(voice()) + 2 * 60_000)
    steps = struct.pack("<H", 60_000) + b"\1\7" * 60_000
    voices = [voice(number)[:-2] + steps for number in range(full)]
    return data_file(*voices, voice(full, steps=([(1, 7)] * (rest // 2), [], [])), speakers=bytes(rest % 2))
