"""Runs inside Blender: ordinary edits through the add-on, one after another. `-- JOB EXAMPLES`."""

import sys
from pathlib import Path

import bpy

job, examples = sys.argv[sys.argv.index("--") + 1 :]
LANDING = f"{examples}/jstudio/landing.szs"


def start(*sources):
    bpy.ops.wm.read_homefile(use_empty=True)
    if sources:
        bpy.ops.import_scene.troupe(filepath=sources[0], files=[{"name": Path(path).name} for path in sources])
    return bpy.context.scene


def export(name):
    """The scene must be the same afterwards."""

    def state():
        strips = [
            (item.name, item.animation_data.action, [s.mute for t in item.animation_data.nla_tracks for s in t.strips])
            for item in bpy.data.objects
            if item.animation_data
        ]
        return strips, [(action.name, tuple(action.frame_range)) for action in bpy.data.actions]

    before = state()
    bpy.ops.export_scene.troupe(filepath=f"{name}.glb")
    assert state() == before, name


def slide(item, last=61):
    for frame, x in ((1, 0), (last, 60)):
        item.location = (x, 0, 0)
        item.keyframe_insert("location", frame=frame)


def export_z_up(name):
    bpy.ops.export_scene.gltf(filepath=f"{name}.glb", export_yup=False, export_cameras=True, export_extras=True)


def cutscenes():
    scene = start(LANDING)
    export_z_up("z-up")
    ufo = scene.objects["*ufo"]
    ufo.animation_data.action = None
    slide(ufo)
    export("new-action")
    bpy.ops.export_scene.gltf(filepath="new-action-plain.glb", export_cameras=True, export_extras=True)
    ufo.animation_data.nla_tracks.new().strips.new("later", 101, ufo.animation_data.action)
    ufo.animation_data.action = None
    export("strip")

    scene = start(LANDING)
    next(marker for marker in scene.timeline_markers if marker.name.startswith("message")).frame += 10
    export("markers")
    for key in (key for action in bpy.data.actions for curve in action.fcurves for key in curve.keyframe_points):
        key.co.x *= 1.5
    export("slower")

    scene = start()
    scene.render.fps, scene.frame_end = 30, 61
    hero = bpy.data.objects.new("*orima", None)
    scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    for item in (hero, scene.camera):
        scene.collection.objects.link(item)
    slide(hero)
    scene.camera.location = (0, -200, 50)
    scene.camera.constraints.new("TRACK_TO").target = hero
    export("tracked")


def characters():
    start(f"{examples}/sonic/pip.sa1mdl")
    export_z_up("head-z-up")

    start(str(Path("kick.glb").resolve()))
    export("kick")

    scene = start(*(str(path.resolve()) for path in sorted(Path("moves").iterdir(), reverse=True)))
    scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))  # As a new file has.
    scene.collection.objects.link(scene.camera)
    bpy.ops.export_scene.troupe(filepath=str(Path("back").resolve()) + "/", base=str(Path("moves").resolve()))
    export_z_up("moves-z-up")
    bpy.ops.export_scene.gltf(filepath="moves-plain.glb", export_extras=True)


if job == "install":
    if bpy.app.version >= (4, 2):
        bpy.ops.extensions.package_install_files(
            filepath=str(Path("addon.zip").resolve()), repo="user_default", enable_on_install=True
        )
    else:
        bpy.ops.preferences.addon_install(filepath=str(Path("addon.zip").resolve()))
        bpy.ops.preferences.addon_enable(module="troupe_blender")
    (name,) = (name for name in bpy.context.preferences.addons.keys() if "troupe" in name)  # noqa: SIM118
    assert name.startswith("bl_ext.") == (bpy.app.version >= (4, 2))
    assert bpy.context.preferences.addons[name].preferences.program == ""
    bpy.ops.import_scene.troupe(filepath=LANDING)
    bpy.ops.export_scene.troupe(filepath="same.szs")
else:
    sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "apps/blender"))
    bpy.ops.preferences.addon_enable(module="troupe_blender")
    {"cutscenes": cutscenes, "characters": characters}[job]()
