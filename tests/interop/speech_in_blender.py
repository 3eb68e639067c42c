"""Run inside Blender: keys two characters with the add-on, and writes what each frame shows to seen.json."""

import json
import sys
from pathlib import Path

import bpy

root, voice = map(Path, sys.argv[sys.argv.index("--") + 1 :])
sys.path.insert(0, str(root / "apps/blender"))
__import__("troupe_blender").register()
scene = bpy.context.scene
seen = {}


def over_time(value):
    return [scene.frame_set(frame) or value() for frame in range(100)]


def speak():
    scene.frame_set(10)
    assert bpy.ops.anim.troupe_lipsync(filepath=str(voice)) == {"FINISHED"}


try:
    speak()
except RuntimeError as error:
    seen["no rig"] = str(error)

face = bpy.context.active_object
keys = [face.shape_key_add(name=name) for name in ("Basis", "blink", "あ", "い", "う", "え", "お")][1:]
for frame, value in ((0, 0), (40, 1), (41, 0)):
    for key in keys[:2]:
        key.value = value
        key.keyframe_insert("value", frame=frame)
blinks = over_time(lambda: keys[0].value)
speak()
speak()
assert over_time(lambda: keys[0].value) == blinks
seen["vowels"] = over_time(lambda: [key.value for key in keys[1:]])
seen["sounds"] = [strip.frame_start for strip in scene.sequence_editor.sequences]

bpy.ops.object.armature_add()
rig = bpy.context.active_object
bpy.ops.object.mode_set(mode="EDIT")
jaw = rig.data.edit_bones.new("DEF-jaw")
jaw.head, jaw.tail, jaw.roll, jaw.parent = (0, 0, 1), (0, -1, 1), 1, rig.data.edit_bones[0]
bpy.ops.object.mode_set(mode="OBJECT")
for mode in ("QUATERNION", "ZXY", "AXIS_ANGLE"):
    rig.pose.bones["DEF-jaw"].rotation_mode = mode
    speak()
    seen[mode] = over_time(lambda: list(rig.pose.bones["DEF-jaw"].tail))
Path("seen.json").write_text(json.dumps(seen))
