"""Object → Animation → Lip-sync from Sound File. troupe finds the mouth rig by the names that the object has."""

import json
import math
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, FloatProperty, StringProperty
from bpy.types import Context, Object, Operator
from mathutils import Quaternion, Vector

from . import command, operators


def parts_of(chosen: Object) -> list[Object]:
    """The object, its armature, and all that hangs from them: teeth and a tongue are often meshes of their own."""
    top = chosen.find_armature() or chosen
    bent = [item for item in bpy.context.scene.objects if item.find_armature() == top]
    return list(dict.fromkeys([top, *top.children_recursive, *bent]))


def shape_keys_of(parts: Iterable[Object]) -> list[Any]:
    return list(dict.fromkeys(part.data.shape_keys for part in parts if getattr(part.data, "shape_keys", None)))


def outline(key_sets: Sequence[Any], armature: Object | None) -> dict[str, Any]:
    """A glTF model that has only the names of the shape keys and of the bones."""
    bones = list(armature.data.bones) if armature else []
    nodes: list[dict[str, Any]] = [
        {"name": bone.name, "children": [armature.data.bones.find(child.name) for child in bone.children]}
        for bone in bones
        if armature
    ]
    joints = [index for index, bone in enumerate(bones) if bone.use_deform]
    meshes: list[dict[str, Any]] = []
    for keys in key_sets:
        names = [block.name for block in keys.key_blocks[1:]]
        nodes.append({"mesh": len(meshes)})
        meshes.append({"primitives": [{"targets": [{}] * len(names)}], "extras": {"targetNames": names}})
    return {"asset": {"version": "2.0"}, "nodes": nodes, "meshes": meshes, "skins": [{"joints": joints}]}


def set_keys(owner: Any, path: str, index: int, first_frame: int, values: Sequence[float]) -> None:
    """Replaces one curve's keys from the first frame to the last. Its other keys, and other curves, stay."""
    owner.keyframe_insert(path, index=index, frame=first_frame)
    curve = owner.id_data.animation_data.action.fcurves.find(owner.path_from_id(path), index=max(index, 0))
    points = curve.keyframe_points
    for position in reversed(range(len(points))):
        if first_frame <= points[position].co.x < first_frame + len(values):
            points.remove(points[position], fast=True)
    kept = len(points)
    points.add(len(values))
    for offset, value in enumerate(values):
        points[kept + offset].co = (first_frame + offset, value)
        points[kept + offset].interpolation = "LINEAR"
    curve.update()


def key_jaw(armature: Object, name: str, first_frame: int, degrees: Sequence[float]) -> None:
    """Turns the bone so that the chin drops. A bone that doesn't point to the chin is taken to face Blender's front."""
    bone = armature.pose.bones[name]
    to_world = (armature.matrix_world @ bone.bone.matrix_local).to_3x3()
    chin = to_world @ Vector((0, 1, 0))
    forward = Vector((chin.x, chin.y, 0)) if abs(chin.y) > abs(chin.z) / 2 else Vector((0, -1, 0))
    to_bone = to_world.inverted_safe()
    hinge = (to_bone @ Vector((0, 0, 1))).cross(to_bone @ forward).normalized()
    turns = [Quaternion(hinge, math.radians(angle)) for angle in degrees]
    if bone.rotation_mode == "QUATERNION":
        path, values = "rotation_quaternion", [tuple(turn) for turn in turns]
    elif bone.rotation_mode == "AXIS_ANGLE":
        path, values = "rotation_axis_angle", [(math.radians(angle), *hinge) for angle in degrees]
    else:
        path, values = "rotation_euler", [tuple(turn.to_euler(bone.rotation_mode)) for turn in turns]
    for index, component in enumerate(zip(*values, strict=True)):
        set_keys(bone, path, index, first_frame, component)


def add_sound_strip(scene: Any, sound: str) -> None:
    editor = scene.sequence_editor or scene.sequence_editor_create()
    here = [strip for strip in editor.sequences if strip.type == "SOUND" and strip.frame_start == scene.frame_current]
    if not any(bpy.path.abspath(strip.sound.filepath) == sound for strip in here):
        channel = 1 + max((strip.channel for strip in editor.sequences), default=0)
        editor.sequences.new_sound(Path(sound).stem, sound, channel, scene.frame_current)


def key_speech(context: Context, sound: str, arguments: Sequence[str]) -> tuple[str, list[str]]:
    """Keys the active object from the current frame on. Returns the rig that was found, and troupe's warnings."""
    scene = context.scene
    parts = parts_of(context.active_object)
    key_sets = shape_keys_of(parts)
    armature = next((part for part in parts if part.type == "ARMATURE"), None)
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "object.gltf")
        model.write_text(json.dumps(outline(key_sets, armature)), encoding="utf-8")
        rate = scene.render.fps / scene.render.fps_base
        options = ["--base", str(model), "--fps", str(rate), "--json", *arguments]
        try:
            printed, warnings = command.run(operators.program(context), ["lipsync", sound, *options])
        except command.TroupeError as error:
            raise command.TroupeError(str(error).replace(model.as_posix(), context.active_object.name)) from error
    report = json.loads(printed)
    for key in report["keys"]:
        if "bone" in key and armature:
            key_jaw(armature, key["bone"], scene.frame_current, key["degrees"])
        for mesh, target in key.get("targets", []):
            set_keys(key_sets[mesh].key_blocks[target + 1], "value", -1, scene.frame_current, key["weights"])
    scene.frame_set(scene.frame_current)
    return report["rig"]["title"], warnings


@operators.properties(
    filepath=StringProperty(subtype="FILE_PATH"),
    filter_sound=BoolProperty(default=True, options={"HIDDEN"}),
    filter_folder=BoolProperty(default=True, options={"HIDDEN"}),
    strength=FloatProperty(name="Strength", description="How far the mouth moves", default=1, min=0, max=2),
    add_sound=BoolProperty(name="Add the sound", description="Put the sound on the timeline too", default=True),
    arguments=StringProperty(name="Extra arguments", description="More options for troupe, such as --rig arkit"),
)
class Lipsync(Operator):
    """Key the mouth of the selected object from a sound file, starting at the current frame"""

    bl_idname = "anim.troupe_lipsync"
    bl_label = "Lip-sync from Sound File"
    bl_options = {"REGISTER", "UNDO"}  # noqa: RUF012

    @classmethod
    def poll(cls, context: Context) -> bool:
        cls.poll_message_set("Select the character first")
        return context.active_object is not None

    def invoke(self, context: Context, _event: Any) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Context) -> set[str]:
        def work() -> list[str]:
            sound = str(Path(bpy.path.abspath(self.filepath)).absolute())
            options = ["--gain", str(self.strength), *command.split_arguments(self.arguments)]
            rig, warnings = key_speech(context, sound, options)
            if self.add_sound:
                add_sound_strip(context.scene, sound)
            self.report({"INFO"}, f"Found and keyed {rig}")
            return warnings

        return operators.run_reporting(self, work)


def menu_entry(menu: Any, _context: Context) -> None:
    menu.layout.operator_context = "INVOKE_DEFAULT"
    menu.layout.operator(Lipsync.bl_idname, text="Lip-sync from Sound File, with troupe")


def register() -> None:
    bpy.utils.register_class(Lipsync)
    bpy.types.VIEW3D_MT_object_animation.append(menu_entry)


def unregister() -> None:
    bpy.types.VIEW3D_MT_object_animation.remove(menu_entry)
    bpy.utils.unregister_class(Lipsync)
