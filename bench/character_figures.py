"""Heavy Iron's characters: a speaker's `.glb`, against compressing that file."""

from collections.abc import Iterator

from harness import Bench, Figure

LEVEL = [
    "heavy-iron/bfbb-gamecube/db06.HOP",
    "heavy-iron-characters/bfbb-gamecube/db06.HIP",
    "heavy-iron-characters/bfbb-gamecube/boot.HIP",
]


def figures(bench: Bench) -> Iterator[Figure]:
    for path in LEVEL:
        (bench.folder / path.split("/")[-1]).symlink_to(bench.samples / path)
    for speaker, line in {"Patrick": "PSDB06006", "SpongeBob": "SBDB027"}.items():
        ours = bench.troupe("convert", "db06.HOP", "--select", line, "--speaker", "-o", f"{line}.glb", runs=30)
        gzip = bench.cost("gzip", "-1", "--stdout", f"{line}.glb", runs=30)
        picture = 1 / bench.rate(f"speaker_picture/{speaker}")
        title = f"{speaker} saying `{line}` as `.glb`"
        yield Figure(
            f"{title}, CPU time without the picture", (ours.cpu - picture) / gzip.cpu, "× `gzip -1`", at_most=2
        )
        yield Figure(f"{title}, compressing the picture", picture / gzip.cpu, "× `gzip -1`")
