"""Pikmin 2's texts, font, lists and scenes, made up and written without troupe."""

import json
import struct

from support.j3d_files import j3d, words


def write(folder, files):
    """A content is bytes, text or a JSON document."""
    for name, content in files.items():
        text = json.dumps(content) if isinstance(content, dict) else content
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return list(files)


def patched(content, mark, offset, new):
    at = content.index(mark) + offset
    return content[:at] + new + content[at + len(new) :]


def assert_causes(troupe, name, cases):
    """Checks all the files in one run. Each case is a part of the finding that its file must get, and the file."""
    files = write(troupe.folder, {f"{number}/{name}": content for number, (_, content) in enumerate(cases)})
    found = dict.fromkeys(files, "")
    for finding in troupe.json("check", *files, status=1)["findings"]:
        found[finding["file"]] += finding["message"] + "\n"
    assert [(cause, said) for (cause, _), said in zip(cases, found.values(), strict=True) if cause not in said] == []


def sections(*parts):
    bodies = [(tag, j3d.padded(bytes(8) + body)[8:]) for tag, body in parts]
    return b"".join(tag + struct.pack(">I", 8 + len(body)) + body for tag, body in bodies)


def bmg(messages, encoding=3, spacing=0):
    """The stored texts, by the numbers of their IDs."""
    info, pool = words([len(messages), 8, 0, 0]), b"\0"
    for text in messages.values():
        info, pool = info + struct.pack(">Ib3x", len(pool), spacing), pool + text + b"\0"
    ids = struct.pack(f">H2B4x{len(messages)}I", len(messages), 0x10, 1, *(number << 8 for number in messages))
    body = sections((b"INF1", info), (b"DAT1", pool), (b"MID1", ids))
    return struct.pack(">8s2IB15x", b"MESGbmg1", 32 + len(body), 3, encoding) + body


def glyphs(pixels=bytes(256), **changes):
    """GLY1. Unless it is changed, it has one sheet with four cells of 8 by 8."""
    fields = {"first": 0, "last": 3, "cell_width": 8, "cell_height": 8, "size": 256, "kind": 2}
    fields |= {"across": 2, "down": 2, "width": 16, "height": 16} | changes
    return b"GLY1", struct.pack(">4HI5H2x", *fields.values()) + pixels


def bfn(*parts):
    body = sections(*parts)
    return struct.pack(">8s2I16x", b"FONTbfn1", 32 + len(body), len(parts)) + body


def font_archive(*parts):
    return j3d.rarc({"font.bfn": bfn(*parts)})


def actor(name, *steps, kind="actor"):
    return {"type": kind, "name": name, "sequence": list(steps or [{"wait": 2}])}


def scene(*objects, **more):
    return {"schema": "troupe.stb/1", "objects": list(objects), **more}


def entry(folder, course="nomap", flag=4, origin="0 0 0 0"):
    return f"{{ {{v0.5}} {{ folder {folder} demo_name {folder}({course}) end }} {flag} {origin} 0 15 3 0 {course} }}\n"


def counted(*entries):
    return f"{len(entries)}\n{''.join(entries)}"
