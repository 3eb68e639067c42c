"""Runs inside Blender: `-- SCENE GAME MAP ACTOR ARM [OTHER]`. It edits a staged scene as a person would."""

import json
import math
import sys
from pathlib import Path

import bpy
from mathutils import Matrix, Quaternion

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "apps/blender"))
bpy.ops.preferences.addon_enable(module="troupe_blender")
scene = bpy.context.scene
source, game, course, actor_name, arm_name, *others = sys.argv[sys.argv.index("--") + 1 :]
Y_UP = Matrix.Rotation(-math.pi / 2, 4, "X")


def export(name):
    """Also saves what moves each bone's vertices out of the bind pose, with Y up, on every fifth frame."""
    figures = [item for item in scene.objects if item.type == "ARMATURE"]
    frames = {}
    for frame in range(1, scene.frame_end + 1, 5):
        scene.frame_set(frame)
        frames[frame] = {
            item.name: {
                bone.name: [
                    list(row)
                    for row in Y_UP
                    @ item.matrix_world
                    @ bone.matrix
                    @ bone.bone.matrix_local.inverted()
                    @ Y_UP.inverted()
                ]
                for bone in item.pose.bones
            }
            for item in figures
        }
    Path(f"{name}.json").write_text(json.dumps(frames))
    bpy.ops.export_scene.troupe(filepath=f"{name}/demo.szs")


def raise_arm(actor):
    """Turns the arm further on every key that it has."""
    path = actor.pose.bones[arm_name].path_from_id("rotation_quaternion")
    curves = [actor.animation_data.action.fcurves.find(path, index=i) for i in range(4)]
    for keys in zip(*(curve.keyframe_points for curve in curves), strict=True):
        turned = Quaternion([key.co.y for key in keys]) @ Quaternion((1, 0, 0), math.radians(75))
        for key, value in zip(keys, turned, strict=True):
            key.co.y = value
    for curve in curves:
        curve.update()


def new_action(figure):
    """Moves the figure aside, and gives it an action that keys only its last bone, from a strip that starts late."""
    figure.animation_data.action = None
    figure.location.x += 40
    bone = figure.pose.bones[-1]
    for frame, angle in {1: 0, 30: 1.2}.items():
        bone.rotation_quaternion = Quaternion((0, 1, 0), angle)
        bone.keyframe_insert("rotation_quaternion", frame=frame)
    action, figure.animation_data.action = figure.animation_data.action, None
    figure.animation_data.nla_tracks.new().strips.new("nod", 20, action)


bpy.ops.import_scene.troupe(filepath=source, stage=game, demo=course, arguments="--hold 10")
export("same")
raise_arm(scene.objects[actor_name])
export("raised")
for other in others:
    new_action(scene.objects[other])
    export("new")
