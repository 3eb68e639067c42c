"""COLLADA and glTF with the least that an Oni body needs."""

from support.avatars import Model
from support.oni_reference import BONES, PARENTS


def source(name, numbers, stride=1):
    kind = "Name_array" if numbers[:1].isalpha() else "float_array"
    accessor = f'<technique_common><accessor stride="{stride}"/></technique_common>'
    return f'<source id="{name}"><{kind}>{numbers}</{kind}>{accessor}</source>'


def channel(target, **inputs):
    """Each input is its numbers, or those and their stride."""
    sources = "".join(
        source(target + key, *([value] if isinstance(value, str) else value)) for key, value in inputs.items()
    )
    named = "".join(f'<input semantic="{key}" source="#{target}{key}"/>' for key in inputs)
    sampler = f'<sampler id="{target}">{named}</sampler>'
    return f'<animation>{sources}{sampler}<channel source="#{target}" target="{target}"/></animation>'


VERTEX = '<input semantic="VERTEX" source="#vertices" offset="0"/>'
MESH = '<instance_geometry url="#mesh"/>'


def collada(
    *,
    asset='<unit meter="0.1"/>',
    faces=f"<triangles>{VERTEX}<p>0 1 2</p></triangles>",
    node=f'<translate sid="at">0 9 0</translate>{MESH}',
    animations="",
    more="",
):
    """One node, bone_0, and the four corners of a square."""
    sources = source("points", "0 0 0 1 0 0 1 1 0 0 1 0", 3) + source("up", "0 0 1", 3) + source("uv", "0 0 1 0.25", 2)
    vertices = '<vertices id="vertices"><input semantic="POSITION" source="#points"/></vertices>'
    return f"""<COLLADA version="1.4.1"><asset>{asset}</asset>
        <library_geometries><geometry id="mesh"><mesh>{sources}{vertices}{faces}</mesh></geometry></library_geometries>
        <library_animations>{animations}</library_animations>{more}
        <library_visual_scenes><visual_scene id="all"><node id="bone_0">{node}</node></visual_scene>
        </library_visual_scenes></COLLADA>"""


# A T-pose, in metres from each bone's parent.
LEG, ARM = [(0, -0.4, 0)] * 2, [(0.1, 0, 0), (0.3, 0, 0), (0.3, 0, 0)]
PLACES = [
    *[(0, 0.9, 0), (0.1, 0, 0), *LEG, (-0.1, 0, 0), *LEG, (0, 0.1, 0), (0, 0.2, 0), (0, 0.2, 0), (0, 0.1, 0)],
    *[(side * x, y, z) for side in (1, -1) for x, y, z in [(0.05, 0, 0), *ARM]],
]


class People(Model):
    """Oni's skeleton below each of these owners, with one triangle on its pelvis."""

    def __init__(self, *owners):
        super().__init__()
        points = self.add([[0, 0, 0], [0.1, 0, 0], [0, 0.1, 0]], "VEC3")
        self.json["meshes"] = [{"primitives": [{"attributes": {"POSITION": points}}]}]
        self.json["animations"], self.nodes, self.bones = [], self.json["nodes"], {}
        for owner in owners:
            top = len(self.nodes)
            self.nodes.append({"name": owner})
            for bone, parent, place in zip(BONES, PARENTS, PLACES, strict=True):
                self.bones[owner, bone] = len(self.nodes)
                self.nodes[top if parent is None else top + 1 + parent].setdefault("children", []).append(
                    len(self.nodes)
                )
                self.nodes.append({"name": bone, "translation": list(place)})
            self.nodes[top + 1]["mesh"] = 0

    def act(self, name, *tracks, times=(0, 0.05)):
        """Each track is a node, a property and its values. With no track, the first body's head nods."""
        clip = {"name": name, "channels": [], "samplers": []}
        for node, path, values in tracks or [(11, "rotation", [[0, 0, 0, 1], [0.6, 0, 0, 0.8]])]:
            clip["channels"].append({"sampler": len(clip["samplers"]), "target": {"node": node, "path": path}})
            output = self.add(values, "VEC4" if path == "rotation" else "VEC3")
            clip["samplers"].append({"input": self.add(times), "output": output})
        self.json["animations"].append(clip)
        return self
