"""For tables of damaged files, which one run of the tool checks together."""

import struct
from collections.abc import Mapping, Sequence
from typing import Any


def changed(data: bytes, offset: int, layout: str, *values: object) -> bytes:
    """The data with other fields at that offset."""
    copy = bytearray(data)
    struct.pack_into(layout, copy, offset, *values)
    return bytes(copy)


def wrong_causes(causes: Mapping[str, str], findings: Sequence[Mapping[str, str]], key: str) -> dict[str, Any]:
    """The files or members whose findings lack their cause. One with an empty cause must have no finding."""
    said = {name: " ".join(each["message"] for each in findings if each[key] == name) for name in causes}
    return {
        name: (cause, said[name])
        for name, cause in causes.items()
        if not (cause in said[name] if cause else not said[name])
    }


def check_files(troupe: Any, extension: str, cases: Sequence[tuple[str, bytes]], status: int = 1) -> dict[str, Any]:
    """Each case is a cause and a file. Returns those that `check` gets wrong."""
    causes = {f"{number}.{extension}": cause for number, (cause, _) in enumerate(cases)}
    for name, (_, data) in zip(causes, cases, strict=True):
        (troupe.folder / name).write_bytes(data)
    return wrong_causes(causes, troupe.json("check", *causes, status=status)["findings"], "file")
