"""Runs inside Blender, from factory settings: `-- JOB FILES…`."""

import json
import math
import sys
from pathlib import Path

import bpy
from mathutils import Vector

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "apps/blender"))
bpy.ops.preferences.addon_enable(module="troupe_blender")
scene = bpy.context.scene


def record(name, *markers):
    """Saves what Blender shows on each frame, with Y up: the eye, where it looks, its up, its angle, and markers."""

    def y_up(vector):
        return [vector.x, vector.z, -vector.y]

    frames = []
    for frame in range(scene.frame_start, scene.frame_end + 1):
        scene.frame_set(frame)
        world = scene.camera.matrix_world
        corners = scene.camera.data.view_frame(scene=scene)
        frames.append(
            {
                "eye": y_up(world.translation),
                "forward": y_up(-world.col[2].xyz.normalized()),
                "up": y_up(world.col[1].xyz.normalized()),
                "fov": math.degrees(2 * math.atan(abs(corners[0].y / corners[0].z))),
                "markers": [y_up(scene.objects[marker].matrix_world.translation) for marker in markers],
            }
        )
    timeline = [(marker.frame, marker.name) for marker in scene.timeline_markers]
    Path(name).write_text(json.dumps({"fps": scene.render.fps, "timeline": timeline, "frames": frames}))


def shift(owner, path, index, amount):
    for key in owner.animation_data.action.fcurves.find(path, index=index).keyframe_points:
        key.co.y += amount


def move(source, *arguments):
    """Exports the scene untouched, and again with its camera raised, turned and zoomed."""
    bpy.ops.import_scene.troupe(filepath=source, arguments=" ".join(arguments))
    record("imported.json")
    bpy.ops.export_scene.troupe(filepath="same.szs")
    shift(scene.camera, "location", 2, 25)
    shift(scene.camera.data, "lens", 0, 5)
    scene.camera.delta_rotation_quaternion = (math.cos(0.05), 0, 0, math.sin(0.05))
    record("moved.json")
    bpy.ops.export_scene.troupe(filepath="moved.szs")


def add(name, data=None):
    made = bpy.data.objects.new(name, data)
    scene.collection.objects.link(made)
    return made


def animate(item, path, keys):
    for frame, value in keys.items():
        setattr(item, path, value)
        item.keyframe_insert(path, frame=frame)


def scratch():
    """Two seconds at 24 frames a second: a camera that tracks an empty and zooms, and a cut to another."""
    scene.frame_end = 49
    hero, aim, wide = add("*orima"), add("aim"), add("wide", bpy.data.cameras.new("wide"))
    animate(hero, "location", {1: (0, 0, 0), 49: (60, 20, 0)})
    animate(hero, "rotation_euler", {1: (0, 0, 0), 49: (0, 0, math.radians(200))})
    animate(aim, "location", {1: (0, 0, 10), 49: (50, 0, 10)})
    animate(scene.camera, "location", {1: (200, -200, 80), 49: (100, -260, 40)})
    animate(scene.camera.data, "lens", {1: 30, 49: 60})
    scene.camera.constraints.new("TRACK_TO").target = aim
    wide.location, wide.rotation_euler = Vector((-300, -400, 200)), (1.2, 0.1, -0.6)
    scene.timeline_markers.new("a", frame=1).camera = scene.camera
    scene.timeline_markers.new("b", frame=27).camera = wide
    record("scratch.json", "*orima")
    bpy.ops.export_scene.troupe(filepath="scratch.stb")
    assert sorted(scene.objects.keys()) == ["*orima", "Camera", "Cube", "Light", "aim", "wide"]


def plain(source):
    """Blender's own importer and exporter, with one setting after another put right."""
    import numpy

    numpy.bool = bool
    bpy.ops.import_scene.gltf(filepath=source)
    bpy.ops.export_scene.gltf(filepath="defaults.glb")
    bpy.ops.export_scene.gltf(filepath="24fps.glb", export_cameras=True, export_extras=True)
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.context.scene.render.fps = 30
    bpy.ops.import_scene.gltf(filepath=source)
    bpy.ops.export_scene.gltf(filepath="30fps.glb", export_cameras=True, export_extras=True)


job, *files = sys.argv[sys.argv.index("--") + 1 :]
{"move": move, "scratch": scratch, "plain": plain}[job](*files)
