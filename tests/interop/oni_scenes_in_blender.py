"""Runs inside Blender: a throw there and back, as it is and with its victim moved; then two characters in one scene."""

import sys
from pathlib import Path

import bpy

root, folder = map(Path, sys.argv[sys.argv.index("--") + 1 :])
sys.path.insert(0, str(root / "apps/blender"))
bpy.ops.preferences.addon_enable(module="troupe_blender")


def load(*names, arguments=""):
    files = [{"name": f"{name}.oni"} for name in names]
    bpy.ops.import_scene.troupe(filepath=str(folder / files[0]["name"]), files=files, arguments=arguments)


def save(name):
    bpy.ops.export_scene.troupe(filepath=str(Path(name).resolve()), base=str(folder))


def clear():
    for collection in (bpy.data.objects, bpy.data.actions):
        for item in list(collection):
            if getattr(item, "type", "") != "CAMERA":
                collection.remove(item)


clear()
load("TRBSrivet", "TRAMtoss", "TRAMtossed", arguments="--victim")
assert all(item.animation_data.action for item in bpy.data.objects if item.type == "ARMATURE"), "both bodies move"
save("level0_as_is.dat")
bpy.data.objects["victim"].location.y -= 0.3
save("level0_changed.dat")

clear()
load("TRBSrivet", "TRAMrivet_punch")
load("TRBStwin", "TRAMrivet_walk")
save("level0_both.dat")
