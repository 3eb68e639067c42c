"""A throw made of the example's punch and kick, since no real one was found."""

import json

from support.oni_reference import document

PLACE, ANGLE = [1.5, 0.25, 9.0], 2.5


def make_throw(troupe, folder, source=(), target=()):
    """Adds both animations to a copy of the example, and returns their paths."""
    part = {"position": PLACE, "angle": ANGLE, "distance": 12, "target_type": "Thrown3"}
    sides = {
        "TRAMtoss": ("punch", {"type": "ThrowForwardPunch", "flags": ["ThrowSource"], "throw": part, **dict(source)}),
        "TRAMtossed": ("kick", {"type": "Thrown3", "flags": ["ThrowTarget"], "variant": ["Combat"], **dict(target)}),
    }
    for name, (model, fields) in sides.items():
        edited = document(troupe, folder / f"TRAMrivet_{model}.oni")
        edited["instances"][0].update(fields, name=name)
        (folder.parent / "side.json").write_text(json.dumps(edited))
        troupe("convert", folder.parent / "side.json", "-o", folder / f"{name}.oni")
    paths = [folder / f"{name}.oni" for name in sides]
    troupe("put", folder / "TRACrivet.oni", *paths, "-o", folder / "TRACrivet.oni")
    return paths
