"""The view. Blender's glTF exporter drops an animated field of view, so that travels as an empty's X location."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import pairwise
from typing import Any

import bpy
from bpy.types import Object, Scene

from . import baking

FOV_OF = "troupe_fov_of"  # On the empty: the name of its camera.
VIEW = "troupe_view"  # On a camera: it shows what the scene shows.


def adopt(scene: Scene, imported: Sequence[Object]) -> None:
    """Looks through the imported camera, and turns its field-of-view empty into keys on the lens."""
    carrier = next((item for item in imported if FOV_OF in item), None)
    camera = next((item for item in imported if item.type == "CAMERA"), None)
    if camera is None:
        return
    scene.camera = camera
    for screen in bpy.data.screens:
        for space in (space for area in screen.areas for space in area.spaces if space.type == "VIEW_3D"):
            space.clip_end = max(space.clip_end, camera.data.clip_end)
    if carrier is None:
        return
    # Since Blender 4.2, the importer has made lens keys too, which these replace.
    for curve in baking.curves_of(carrier):
        if (curve.data_path, curve.array_index) == ("location", 0):
            keys = [point.co for point in curve.keyframe_points]
            lenses = [[camera.data.sensor_height / 2 / math.tan(math.radians(key.y) / 2)] for key in keys]
            baking.set_keys(camera.data, "lens", [key.x for key in keys], lenses)
    baking.remove_object(carrier)


def vertical_fov(scene: Scene, camera: Any) -> float:
    """In degrees, as the render would show it."""
    render = scene.render
    aspect = (render.resolution_x * render.pixel_aspect_x) / (render.resolution_y * render.pixel_aspect_y)
    if camera.sensor_fit == "VERTICAL":
        height = camera.sensor_height
    else:
        height = camera.sensor_width / (aspect if camera.sensor_fit == "HORIZONTAL" else max(aspect, 1))
    return math.degrees(2 * math.atan(height / 2 / camera.lens))


def bake_view(undo: ExitStack, scene: Scene) -> list[int]:
    """Adds a camera with a key on every frame, whatever moves the real ones. Returns the frames that switch camera."""
    if scene.camera is None or scene.camera.type != "CAMERA":
        return []
    undo.callback(scene.frame_set, scene.frame_current)
    frames = range(scene.frame_start, scene.frame_end + 1)
    sources, locations, rotations, fovs = [], [], [], []
    for frame in frames:
        scene.frame_set(frame)
        source = scene.camera.evaluated_get(bpy.context.evaluated_depsgraph_get())
        location, rotation, _ = source.matrix_world.decompose()
        sources.append(source.name)
        locations.append(location)
        rotations.append(rotation)
        fovs.append((vertical_fov(scene, source.data), 0.0, 0.0))

    lens = scene.camera.data.copy()
    lens.animation_data_clear()
    undo.callback(bpy.data.cameras.remove, lens)
    view = baking.temporary_object(undo, scene, "troupe view", lens)
    view[VIEW] = 1
    view.rotation_mode = "QUATERNION"
    baking.set_keys(view, "location", frames, locations)
    baking.set_keys(view, "rotation_quaternion", frames, rotations)
    carrier = baking.temporary_object(undo, scene, "troupe view.fov")
    carrier[FOV_OF] = view.name
    baking.set_keys(carrier, "location", frames, fovs)
    return [frame for frame, (before, now) in zip(frames[1:], pairwise(sources), strict=True) if before != now]


def rigging(scene: Scene) -> list[str]:
    """The names of the objects that look like empties in glTF but aren't, or that only steer a camera."""
    names = {item.name for item in scene.objects if item.type not in ("EMPTY", "MESH", "CAMERA")}
    for camera in (item for item in scene.objects if item.type == "CAMERA"):
        targets = [getattr(constraint, "target", None) for constraint in camera.constraints]
        names.update(target.name for target in [*targets, camera.data.dof.focus_object] if target)
    return sorted(names)
