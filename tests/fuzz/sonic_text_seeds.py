"""Seeds for Sonic Adventure's banks, the headers of its voices, and mods of subtitles."""

import struct
import subprocess
from pathlib import Path

from support.sonic_game import afs, hand_made_mod, make, packed

ROOT = Path(__file__).resolve().parents[2]


def make_sonic_text_seeds(folder):
    adx = (ROOT / "examples/sonic/game/system/sounddata/voice_us/wma/0401.adx").read_bytes()[:90]
    seeds = {
        "tight.afs": struct.pack("<4s9I", b"AFS", 3, 40, 90, 0, 0, 40, 5, 130, 144) + adx + b"a.adx".ljust(144, b"\0"),
        "aligned.afs": afs([adx, None, b"x"], [b"a.adx", b"", b"2"], pointer_first=False),
        "bank.dat": make.dat_bank({"A.ADX": adx, "B.WAV": packed(bytes(20) + b"ab" * 20), "": b""}, b"archive  V2.2"),
        "packed.bin": packed(adx),
        "short.adx": adx[:12] + struct.pack(">I", 64) + adx[16:],
    }
    stored = ROOT / "tests/fixtures/sonic/subtitles-1"
    places = ("mod.ini", "text_data.ini", "text/EV0001/French.txt", "troupe_letters.json")
    mods = [[(stored / place).read_text() for place in places]]
    for files in (
        hand_made_mod(),
        hand_made_mod(
            ["\aДа\\n", "\\a"], "codepage=1251\r\n[b]\ntype = cutscenetext\naddress=0x280F2B8\nfilename=Scenes/Intro"
        ),
        hand_made_mod(["\ufeffUn"], "troupe_german=0,1\r\ntroupe_english=1", "CodepageEnglish=1251"),
    ):
        mods.append([files["mod.ini"], files["data.ini"], files["Scenes/Intro/French.txt"], ""])
    for number, (mod, words) in enumerate(zip(mods, ["Pędź ĉ", "Hi\n“you”…", "Olá ı " * 12, "はい〜"], strict=True)):
        seeds[f"subtitles{number}.txt"] = "\f".join([*mod, words, "Two\\n"]).encode()
    for name, data in seeds.items():
        (folder / name).write_bytes(data)
    tone = ["-f", "lavfi", "-i", "sine=d=0.1:r=8000", "-b:a", "24k", "-packet_size", "200"]
    subprocess.run(["ffmpeg", "-v", "error", "-y", *tone, folder / "a.wma"], check=True)
