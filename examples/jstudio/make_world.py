"""The example's own map and cast, laid out as Pikmin 2's files are."""

import math

from j3d import Joint, Model, Part, Point, bmd, clip, grid, rarc

CAPTAIN = [
    Joint("hips", -1, (0, 6, 0)),
    Joint("chest", 0, (0, 2, 0)),
    Joint("head", 1, (0, 5, 0)),
    Joint("left_arm", 1, (3, 3.5, 0)),
    Joint("left_hand", 3, (0, -4, 0)),
    Joint("right_arm", 1, (-3, 3.5, 0)),
    Joint("right_hand", 5, (0, -4, 0)),
    Joint("left_leg", 0, (1.3, 0, 0)),
    Joint("left_foot", 7, (0, -5, 0)),
    Joint("right_leg", 0, (-1.3, 0, 0)),
    Joint("right_foot", 9, (0, -5, 0)),
]
SHIP = [Joint("hull", -1, (0, 20, 0)), Joint("pmotion3", 0, (0, 62, 0))]
PAD = (100, 0, -200)


def lathe(profile: list[tuple[float, float]], sides: int = 8, at: Point = (0, 0, 0)) -> list[Point]:
    """Turns a line of radii and heights, from the bottom up, about the Y axis."""

    def point(ring: int, side: int) -> Point:
        (radius, height), turn = profile[ring], math.tau * (side + 0.5) / sides
        return at[0] + radius * math.sin(turn), at[1] + height, at[2] + radius * math.cos(turn)

    corners = []
    for ring, side in ((ring, side) for ring in range(len(profile) - 1) for side in range(sides)):
        a, b, c, d = point(ring, side), point(ring, side + 1), point(ring + 1, side + 1), point(ring + 1, side)
        corners += ([a, b, c] if profile[ring][0] else []) + ([a, c, d] if profile[ring + 1][0] else [])
    return corners


def egg(radius: float, bottom: float, top: float, at: Point = (0, 0, 0), sides: int = 8) -> list[Point]:
    shares = [(0.0, 0.0), (0.7, 0.15), (1, 0.5), (0.7, 0.85), (0, 1)]
    return lathe([(radius * wide, bottom + (top - bottom) * high) for wide, high in shares], sides, at)


def captain() -> Model:
    suit, boots = (225, 140, 30), (70, 60, 70)
    parts = [
        Part("suit", 1, suit, egg(3, -3, 5.5)),
        Part("helmet", 2, (200, 205, 210), egg(3.4, -0.5, 6)),
        Part("visor", 2, (20, 60, 110), egg(2.3, 1.2, 4.4, (0, 0, 1.6))),
    ]
    for side, arm, leg in (("left", 3, 7), ("right", 5, 9)):
        parts += [
            Part(f"{side} sleeve", arm, suit, egg(1, -4, 0.8, sides=5)),
            Part(f"{side} glove", arm + 1, boots, egg(1.1, -1.4, 0.6, sides=5)),
            Part(f"{side} trouser", leg, suit, egg(1.2, -5, 1, sides=5)),
            Part(f"{side} boot", leg + 1, boots, egg(1.5, -1, 1, (0, 0, 0.4), 5)),
        ]
    return Model(CAPTAIN, parts)


def ship() -> Model:
    feet = [corner for x, z in ((18, 10), (-18, 10), (0, -21)) for corner in egg(4, -20, 14, (x, 0, z), 5)]
    blades = [corner for x in (-11, 11) for corner in egg(10, 0, 2, (x, 0, 0), 4)]
    hull = Part("hull", 0, (190, 200, 205), egg(22, -10, 62, sides=10))
    return Model(SHIP, [hull, Part("legs", 0, (190, 50, 40), feet), Part("propeller", 1, (190, 50, 40), blades)])


def clearing() -> tuple[Model, list[Point]]:
    """Level in the middle, with a bank and firs all round. Also returns what can be stood on."""
    x, y, z = PAD
    ground = lathe([(900, 60), (420, 0), (0, 0)], 16, PAD)
    spots = [(x + 620 * math.sin(i * 0.45), y + 15, z + 620 * math.cos(i * 0.45)) for i in range(14)]
    firs = [c for i, spot in enumerate(spots) for c in lathe([(55, 0), (0, 150 + 25 * (i % 3))], 7, spot)]
    grain = [[200 + (row * 73 + column * 151 + row * column * 29) % 56 for column in range(16)] for row in range(16)]
    pad = lathe([(30, 0), (27, 20), (0, 20)], 16, PAD)
    parts = [
        Part("grass", 0, (105, 150, 70), ground, tile=160),
        Part("pad", 0, (165, 150, 125), pad, tile=40),
        Part("firs", 0, (45, 100, 70), firs),
    ]
    return Model([Joint("world")], parts, grain), ground + pad


def wave() -> bytes:
    swing = {0: 0.0, 8: -150, 14: -115, 20: -155, 26: -115, 32: -150, 40: 0}
    return clip(CAPTAIN, 40, {"right_arm rotation z": swing, "head rotation z": {0: 0, 10: 8, 30: 8, 40: 0}})


def motion_list(motions: list[tuple[str, int]]) -> bytes:
    """Each motion loops up to the frame that it has here, unless that is 0."""
    rows = [f"{{\n\t-\n\t{name}\n" + (f"\t0 0\n\t{end} 1\n" if end else "") + "\t-1\n}\n" for name, end in motions]
    return f"{len(motions)}\n{''.join(rows)}".encode()


def captain_files() -> tuple[bytes, bytes]:
    def swing(degrees: float) -> dict[int, float]:
        return {0: degrees, 10: -degrees, 20: degrees}

    limbs = {"left_leg": 30, "right_leg": -30, "left_arm": -25, "right_arm": 25}
    moves = {
        "bow.bca": {"chest rotation x": {0: 0.0, 8: 50, 12: 50, 19: 0}},
        "walk.bca": {f"{limb} rotation x": swing(degrees) for limb, degrees in limbs.items()},
        "wait.bca": {"chest translation y": swing(0.15), "head rotation x": swing(2)},
    }
    motions = {f"motion/{name}": clip(CAPTAIN, 20, tracks, keyed=False) for name, tracks in moves.items()}
    # The game knows a motion by its number: a captain walks with 30, and waits with 31.
    listed = [("bow.bca", 0)] * 30 + [("walk.bca", 19), ("wait.bca", 19)]
    return rarc({"orima_model/orima1.bmd": bmd(captain()), **motions}), rarc({"animmgr.txt": motion_list(listed)})


def game_files() -> dict[str, bytes]:
    """By their paths below `user`. The archives are not packed yet."""
    model, ground = clearing()
    pikis, piki_texts = captain_files()
    spin = clip(SHIP, 20, {"pmotion3 rotation y": {0: -90, 20: 89}})
    course = "name forest\n\tfolder user/Kando/map/forest\n\tabe_folder user/Abe/map/forest\n\tstart 220 0 -200"
    return {
        "Abe/stages.txt": f"1\n{{\n\t{course}\n\tstartangle 90\n\tend\n\t0\n\t0\n\t0\n\t0\n}}\n".encode(),
        "Abe/map/forest/defaultgen.txt": (
            b"{v0.1}\n0 0 0\n0\n1 # objects\n{\n\t{v0.1}\n\t100 0 -200 # position\n\t0 0 0 # offset\n"
            b"\t{item} {0002}\n\t{\n\t\t{onyn}\n\t\t0 30 0 # rotation\n\t\t{0001}\n\t\t4 # the ship\n\t\t1\n\t}\n}\n"
        ),
        "Kando/map/forest/arc.szs": rarc({"model.bmd": bmd(model)}),
        "Kando/map/forest/texts.szs": rarc({"grid.bin": grid(ground)}),
        "Kando/piki/pikis.szs": pikis,
        "Kando/piki/texts.szs": piki_texts,
        "Kando/ufo/arc.szs": rarc({"ufo.bmd": bmd(ship()), "still.bck": clip(SHIP, 1, {}), "spin.bck": spin}),
        "Kando/ufo/texts.szs": rarc({"animmgr.txt": motion_list([("still.bck", 0)] * 3 + [("spin.bck", 19)])}),
    }
