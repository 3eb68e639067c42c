"""J3D materials as glTF. The expected colours are worked out by hand from the rules of the graphics chip."""

import io

import numpy as np
import pytest
from PIL import Image
from support import j3d_files as models
from support.j3d_files import COLOR, POSITION, UV, bti, drawing, floats, stage, words
from support.posing import Posed

PREV, C0, C0_ALPHA, C1, TEXTURE, CHANNEL, ONE, HALF, CONSTANT, ZERO = 0, 2, 3, 4, 8, 10, 12, 13, 14, 15
UNLIT, FROM_VERTICES = [0] * 8, [0, 1, 0, 0, 0, 0, 0, 0]
COVERS = [[1, 4, 5, 0]]
PAINTS = {
    "channels": [UNLIT],
    "color": [[255, 102, 51, 153]],
    "inputs": [[0xFF, 0xFF, 4, 0xFF]] * 2,
    "registers": [words([204, 102, 0, 51]), words([102, 102, 204, 255])],
    "constants": [[51, 102, 153, 255], [0, 204, 0, 0]],
}


def shows(source, alpha=6, **more):
    return stage((ZERO, ZERO, ZERO, source), (7, 7, 7, alpha), **more)


def exported(troupe, content):
    (troupe.folder / "x.bmd").write_bytes(content)
    troupe("convert", "x.bmd", "-o", "x.glb")
    return Posed(troupe.folder / "x.glb")


def on_screen(linear):
    """From glTF's linear light. The alpha stays."""
    linear = np.array(linear, float)
    shown = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.concatenate([shown[..., :3], linear[..., 3:]], axis=-1)


def color_of(glb):
    return on_screen(glb.json["materials"][0]["pbrMetallicRoughness"].get("baseColorFactor", [1] * 4))


def picture_of(glb):
    view = glb.json["bufferViews"][glb.json["images"][0]["bufferView"]]
    return np.array(Image.open(io.BytesIO(glb.binary[view["byteOffset"] :][: view["byteLength"]])).convert("RGBA"))


def attribute(glb, name):
    return glb.array(glb.json["meshes"][0]["primitives"][0]["attributes"][name])


COLORS = {
    "no stages": ({}, [1, 0.4, 0.2]),
    "in daylight": ({"channels": [[1, *UNLIT[1:]]], "stages": [shows(CHANNEL)]}, [0.6, 0.24, 0.12]),
    "a highlight": ({"inputs": [[0xFF, 0xFF, 5, 0xFF]], "stages": [shows(CHANNEL)]}, [0, 0, 0]),
    "no inputs": ({"inputs": [], "stages": [shows(CHANNEL)]}, [0, 0, 0]),
    "a missing stage": ({"stage_count": [[2]], "stages": [shows(C0)]}, [0.8, 0.4, 0]),
    "a mix": ({"stages": [stage((C0, C1, C0_ALPHA, ZERO))]}, [0.72, 0.4, 0.16]),
    "a difference": ({"stages": [stage((C1, ZERO, ZERO, ONE), operation=1, bias=2, scale=2)]}, [0.4, 0.4, 0]),
    "out of range": ({"stages": [shows(C0, scale=1, clamp=0, output=2), shows(C1, scale=3)]}, [0.8, 0.4, 0]),
    "eighths": ({"selector": 3, "stages": [shows(CONSTANT)]}, [0.625] * 3),
    "a constant": ({"selector": 12, "stages": [shows(CONSTANT)]}, [0.2, 0.4, 0.6]),
    "its green": ({"selector": 21, "stages": [shows(CONSTANT)]}, [0.8] * 3),
    "red is greater": ({"stages": [stage((C0, C1, HALF, C0_ALPHA), operation=8)]}, [0.7] * 3),
    "each is greater": ({"stages": [stage((C0, C1, HALF, ZERO), operation=14)]}, [0.5, 0, 0]),
    "each is equal": ({"stages": [stage((C0, C1, HALF, ZERO), operation=15)]}, [0, 0.5, 0]),
    "swizzled": (
        {"swizzle_choices": [[0, 1, 0, 0]], "swizzles": [[2, 3, 0, 3]], "stages": [shows(CHANNEL)]},
        [0.2, 0.6, 1],
    ),
}


@pytest.mark.parametrize("case", COLORS)
def test_stages_give_one_colour(troupe, case):
    material, want = COLORS[case]
    assert color_of(exported(troupe, models.bmd(material=PAINTS | material))) == pytest.approx([*want, 1], abs=0.004)


# The stage gives the colour 0.8, 0.4, 0 with an alpha of 0.6, which is 153.
BLENDS = {
    "covers": ({"blend": COVERS}, "BLEND", [0.8, 0.4, 0, 0.6]),
    "one and zero": ({"blend": [[1, 1, 0, 0]]}, "OPAQUE", [0.8, 0.4, 0, 1]),
    "adds": ({"blend": [[1, 1, 1, 0]]}, "BLEND", [1, 0.5, 0, 0.48]),
    "darkens": ({"blend": [[1, 0, 2, 0]]}, "BLEND", [0, 0, 0, 0.2]),
    "darkens the other way": ({"blend": [[1, 2, 0, 0]]}, "BLEND", [0, 0, 0, 0.2]),
    "at least 153": ({"test": [[6, 153, 0, 7, 0, 0, 0, 0]]}, "MASK", [0.8, 0.4, 0, 1]),
    "above 153 or below 9": ({"test": [[4, 153, 1, 1, 9, 0, 0, 0]]}, "MASK", [0.8, 0.4, 0, 0]),
    "all faces culled": ({"cull": [[0, 0, 0, 3]]}, "MASK", [0.8, 0.4, 0, 0]),
}


@pytest.mark.parametrize("case", BLENDS)
def test_blending_and_tests_become_alpha(troupe, case):
    material, mode, want = BLENDS[case]
    glb = exported(troupe, models.bmd(material=PAINTS | {"stages": [shows(C0, alpha=5)]} | material))
    assert glb.json["materials"][0].get("alphaMode", "OPAQUE") == mode
    assert color_of(glb) == pytest.approx(want, abs=0.004)


@pytest.mark.parametrize(("cull", "facing", "both"), [(0, -1, True), (1, 1, False), (2, -1, False)])
def test_culling_decides_which_side_is_the_front(troupe, cull, facing, both):
    """Seen from +Z, the triangle is stored anticlockwise, so that side is its back."""
    glb = exported(troupe, models.bmd(material={"cull": [[0, 0, 0, cull]]}))
    a, b, c = attribute(glb, "POSITION")[glb.array(glb.json["meshes"][0]["primitives"][0]["indices"])[:, 0]]
    assert [np.cross(b - a, c - a)[2], glb.json["materials"][0].get("doubleSided", False)] == [facing, both]


def with_vertex_colors(stored, kind=5, **material):
    return models.bmd(
        lists={COLOR: (1, kind, 0, bytes(stored))},
        layout=[(POSITION, 2), (COLOR, 2)],
        groups=[([0], drawing(0x90, [0, 0], [1, 0], [2, 0]))],
        material=PAINTS | {"channels": [FROM_VERTICES] * 2, "stages": [shows(CHANNEL, 5)], "blend": COVERS} | material,
    )


@pytest.mark.parametrize(
    ("kind", "stored", "want"),
    [
        (0, [0xF8, 0x10], [1, 0, 16 / 31, 1]),
        (1, [51, 102, 255], [0.2, 0.4, 1, 1]),
        (2, [51, 102, 255, 0], [0.2, 0.4, 1, 1]),
        (3, [0x36, 0xF9], [0.2, 0.4, 1, 0.6]),
        (4, [0xFC, 0x05, 0x6A], [1, 0, 1 / 3, 2 / 3]),
        (5, [51, 102, 255, 153], [0.2, 0.4, 1, 0.6]),
    ],
)
def test_each_kind_of_vertex_colour_is_read(troupe, kind, stored, want):
    colors = attribute(exported(troupe, with_vertex_colors(stored, kind)), "COLOR_0")
    assert on_screen(colors[0]) == pytest.approx(want, abs=0.004)


def test_the_alpha_of_vertices_is_kept_only_where_it_shows(troupe):
    stored = [51, 102, 255, 153]
    only_alpha = exported(troupe, with_vertex_colors(stored, channels=[UNLIT, FROM_VERTICES]))
    assert attribute(only_alpha, "COLOR_0")[0] == pytest.approx([1, 1, 1, 0.6])
    unread = exported(troupe, with_vertex_colors(stored, stages=[shows(CHANNEL)]))
    assert attribute(unread, "COLOR_0")[0, 3] == 1
    # An opaque material fades between two colours by it, and gets their mean.
    fading = exported(troupe, with_vertex_colors(stored, blend=[], stages=[stage((ZERO, C0, CHANNEL + 1, ZERO))]))
    assert color_of(fading) == pytest.approx([0.48, 0.24, 0, 1], abs=0.004)


def layers(textures, coordinates):
    """Each stage multiplies by its texture, which has the coordinates of its own number."""
    count = range(len(textures))
    material = {
        "stages": [stage((ZERO, PREV if i else ONE, TEXTURE, ZERO)) for i in count],
        "inputs": [[i, i, 4, 0xFF] for i in count],
        "coordinates": [[1, source, 60, 0xFF] for source in coordinates],
        "textures": [words([i]) for i in count],
    }
    return models.textured(textures=textures, material=material)


HALVES = bti(8, 4, bytes([255, 255, 255, 255, 51, 51, 51, 51] * 4))
GREY = bti(8, 4, bytes([153] * 32))
LARGE = bti(16, 8, bytes([255] * 128))


@pytest.mark.parametrize(
    ("textures", "coordinates", "row"),
    [
        ({"a": HALVES, "large": LARGE, "b": GREY}, [4, 4, 4], [153] * 8 + [31] * 8),
        ({"reflection": HALVES, "a": GREY}, [1, 4], [92] * 8),
        ({"on missing UVs": LARGE, "on a toon ramp": HALVES, "a": GREY}, [5, 19, 4], [92] * 8),
        ({"kage1": HALVES, "Tree_Shadow": HALVES, "a": GREY}, [5, 5, 4], [153] * 8),
    ],
    ids=["one UV set", "the mean of a reflection", "the mean of others", "shadow maps are white"],
)
def test_textures_are_baked_at_the_size_of_the_largest(troupe, textures, coordinates, row):
    assert picture_of(exported(troupe, layers(textures, coordinates)))[0, :, 0].tolist() == row


def test_a_texture_matrix_moves_the_uvs(troupe):
    """A quarter turn about (0.5, 0.5), a scale of 2 and 3, and then a move by (10, 20)."""
    matrix = bytes(4) + floats(0.5, 0.5, 0, 2, 3) + words([16384, 0]) + floats(10, 20, *[0] * 16)
    glb = exported(troupe, models.textured(material={"coordinates": [[1, 4, 30, 0xFF]], "matrices": [matrix]}))
    want = [[11.5, 19], [11.5, 22], [9.5, 22], [9.5, 19]]
    assert attribute(glb, "TEXCOORD_0") == pytest.approx(np.array(want), abs=1e-4)


def test_water_is_plain_and_see_through(troupe):
    glb = exported(troupe, models.textured(textures={"fbtex_dummy": GREY}))
    assert ["images" in glb.json, glb.json["materials"][0]["alphaMode"]] == [False, "BLEND"]


def test_a_uv_may_have_one_number(troupe):
    glb = exported(troupe, models.textured(lists={UV: (0, 1, 1, bytes([0, 1, 0xFF, 4]))}))
    assert attribute(glb, "TEXCOORD_0").tolist() == [[0, 0], [0.5, 0], [-0.5, 0], [2, 0]]


def test_a_picture_of_many_colours_is_baked_once_for_all_its_shapes(troupe):
    noise = np.random.default_rng(22).integers(0, 256, (72, 64), np.uint8)
    glb = exported(troupe, models.textured(textures={"a": models.j3d.bti(noise.tolist())}, uses=2))
    assert [len(glb.json["materials"]), len(glb.json["images"])] == [2, 1]
    assert (picture_of(glb)[..., 0] == noise).all()
