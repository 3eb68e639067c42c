"""Pikmin 2's scenes on their maps, beside gzip. The time for compressing their pictures is given apart."""

from collections.abc import Iterator

from harness import Bench, Figure

SCENES = {
    "The landing in the forest": ("s00_coursein", "forest"),
    "Meeting the red Pikmin": ("g03_meet_redpikmin", "tutorial"),
    "The first landing in the last course": ("x01_coursein_last", "last"),
}


def figures(bench: Bench) -> Iterator[Figure]:
    game = bench.samples / "j3d/pikmin2"
    for name, (folder, course) in SCENES.items():
        scene = game / "user/Mukki/movie" / folder / "demo.szs"
        whole = bench.troupe("convert", scene, "--stage", game, "--demo", course, "-o", "shot.glb", runs=5)
        gzip = bench.cost("gzip", "-1", "-c", "shot.glb", runs=5).cpu
        pictures = 1 / bench.rate("stage_pictures")
        yield Figure(
            f"{name}, staged, without its pictures' compression", (whole.cpu - pictures) / gzip, "× gzip -1", at_most=2
        )
        yield Figure(f"{name}, compressing its pictures", pictures / gzip, "× gzip -1")
        yield Figure(f"{name}, memory", whole.megabytes, "MB")
