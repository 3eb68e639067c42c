"""A whole game's translation, checked and applied."""

import csv
import runpy
from collections.abc import Iterator

from harness import ROOT, Bench, Figure

ARCHIVES, TEXTS = 60, 10_000
ENGLISH = "The captain hid map number %d behind the old gate, so fetch it before the tide comes in."
SPANISH = "¿El capitán escondió el mapa número %d tras la puerta? ¡Tráelo mañana, antes de la marea!"
TAGGED = "{sound:LINE}{i:captain_name_text}%s{pb}{i:keyword}Go{reset:c}!{signal:1}"


def make_game(bench: Bench, archives: int, texts: int) -> None:
    """Every text is different, and has a talk box that turns no page. Each level has 400 KB of other data."""
    make = runpy.run_path(str(ROOT / "examples/translation/make.py"))
    game = bench.folder / "game"
    game.mkdir()
    (game / "font.HIP").write_bytes((ROOT / "examples/translation/game/font.HIP").read_bytes())
    (game / "boot.HIP").write_bytes((ROOT / "examples/translation/game/dock.HIP").read_bytes())
    (bench.folder / "model").write_bytes(bytes(400_000))
    for level in range(archives):
        numbers = range(level, texts, archives)
        assets = [make["text"](f"line_{number}", TAGGED % (ENGLISH % number)) for number in numbers]
        assets += make["talk_box"]("TALKBOX", make["DIALOG_TEXTBOX"], False, [asset.name for asset in assets])
        (bench.folder / "level.HIP").write_bytes(make["archive"](assets))
        bench.run(
            bench.build / "troupe", "put", "level.HIP", "model", "--type", "MODL", "-o", game / f"l{level:03}.HIP"
        )


def make_sheet(bench: Bench, game: str = "game") -> None:
    bench.run(bench.build / "troupe", "convert", game, "--to", "text", "-o", "text.csv")
    with (bench.folder / "text.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["name"].startswith("line_")]
    with (bench.folder / "text.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows({**row, "translation": TAGGED % (SPANISH % int(row["name"][5:]))} for row in rows)


def figures(bench: Bench, archives: int = ARCHIVES, texts: int = TEXTS, runs: int = 10) -> Iterator[Figure]:
    make_game(bench, archives, texts)
    make_sheet(bench)
    # Both start from nothing each time, since a mod that is there already would need no writing.
    ours = bench.cost(
        "sh", "-c", 'rm -rf mod; "$0" convert text.csv --base game -o mod', bench.build / "troupe", runs=runs
    )
    copying = "rm -rf copy; mkdir copy; for f in game/l*; do dd if=$f of=copy/${f#*/} conv=fsync; done"
    copy = bench.cost("sh", "-c", copying, runs=runs)
    name = f"{texts:,} texts in {archives} archives, checked and applied"
    yield Figure(name, ours.wall / copy.wall, "× `dd conv=fsync` on each", at_most=5)
