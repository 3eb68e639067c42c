"""Makes game.rvz with Dolphin's `dolphin-tool`: a small GameCube disc with the example level. It doesn't start."""

import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))
from support.disc_images import make_gamecube, make_rvz  # noqa: E402


def main() -> None:
    files = {f"dock/{name}": (HERE.parent / "evilengine" / name).read_bytes() for name in ("demo.HIP", "demo.HOP")}
    files["game.ini"] = b"BOOT = DEMO\n"
    with tempfile.TemporaryDirectory() as scratch:
        image = make_gamecube(Path(scratch) / "game.iso", files, game="GTRE01", title="The Captain's Map")
        make_rvz(image, HERE / "game.rvz")


if __name__ == "__main__":
    main()
