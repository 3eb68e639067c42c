"""Keys for what Blender's glTF exporter would leave out. Every change is undone when the ExitStack closes."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import bpy
from bpy.types import Action, Object, Scene

FIGURE = "troupe_figure"  # On an armature: it is in a cutscene, and has no list of moves.
ROTATION_PATHS = {"QUATERNION": "rotation_quaternion", "AXIS_ANGLE": "rotation_axis_angle"}


def curves_of(owner: Any) -> list[Any]:
    """The F-curves that animate an object or its data. Since Blender 4.4 they lie in an action's layers."""
    action = owner.animation_data and owner.animation_data.action
    if not action:
        return []
    if not getattr(action, "layers", None):
        return list(getattr(action, "fcurves", []))
    bags = (strip.channelbag(owner.animation_data.action_slot) for layer in action.layers for strip in layer.strips)
    return [curve for bag in bags if bag for curve in bag.fcurves]


def set_keys(owner: Any, path: str, frames: Sequence[float], values: Sequence[Sequence[float]]) -> None:
    """Gives a property a linear key at each frame, and no others."""
    owner.keyframe_insert(path, frame=frames[0])
    for curve in curves_of(owner):
        if curve.data_path != path:
            continue
        curve.keyframe_points.clear()
        curve.keyframe_points.add(len(frames))
        for point, frame, value in zip(curve.keyframe_points, frames, values, strict=True):
            point.co = (frame, value[curve.array_index])
            point.interpolation = "LINEAR"
        curve.update()


def temporary_object(undo: ExitStack, scene: Scene, name: str, data: Any = None) -> Object:
    made = bpy.data.objects.new(name, data)
    scene.collection.objects.link(made)
    undo.callback(remove_object, made)
    return made


def remove_object(unwanted: Object) -> None:
    """Removes an object, and the actions that nothing else uses."""
    animation = unwanted.animation_data
    actions: set[Action] = set()
    if animation:
        actions = {strip.action for track in animation.nla_tracks for strip in track.strips} | {animation.action}
    bpy.data.objects.remove(unwanted)
    for action in actions:
        if action and action.users == 0:
            bpy.data.actions.remove(action)


def set_for_now(undo: ExitStack, owner: Any, **values: Any) -> None:
    for name, value in values.items():
        undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)


def transform_paths(item: Object) -> list[str]:
    """Those of an object, and of a figure's bones."""
    owners = [item, *(item.pose.bones if FIGURE in item and item.pose else [])]
    return [
        owner.path_from_id(name)
        for owner in owners
        for name in ("location", ROTATION_PATHS.get(owner.rotation_mode, "rotation_euler"), "scale")
    ]


def unplayed_actions(scene: Scene) -> list[str]:
    """Says which actions of the figures are put aside in muted tracks, apart from the imported ones."""
    return [
        f"{item.name}: the timeline doesn't play the action {strip.action.name}, so it is left out"
        for item in scene.objects
        if FIGURE in item and item.animation_data
        for track in item.animation_data.nla_tracks
        for strip in track.strips
        if (track.mute or strip.mute) and track.name != "cutscene" and strip.action != item.animation_data.action
    ]


def end_on_whole_frames(undo: ExitStack) -> None:
    """The exporter drops a last frame that is a hair early, and 3.4 fails if an action starts between frames."""
    hair = 0.01
    for action in bpy.data.actions:
        start, end = action.frame_range
        if start % 1 or end % 1:
            undo.callback(setattr, action, "use_frame_range", action.use_frame_range)
            action.use_frame_range = True
            set_for_now(undo, action, frame_start=math.floor(start + hair), frame_end=math.ceil(end - hair))


def keep_what_plays(undo: ExitStack, scene: Scene) -> None:
    """The exporter makes a clip of each NLA strip, even in a muted track, and forgets where the strip stands.

    That suits a character's list of moves. But an empty, a camera or a figure should move just as the timeline shows.
    """
    frames = range(scene.frame_start, scene.frame_end + 1)
    items = [
        item for item in scene.objects if (item.type in ("EMPTY", "CAMERA") or FIGURE in item) and item.animation_data
    ]
    mixed = [item for item in items if any(track.strips and not track.mute for track in item.animation_data.nla_tracks)]
    poses: dict[tuple[Object, str], list[tuple[float, ...]]] = {
        (item, path): [] for item in mixed for path in transform_paths(item)
    }
    undo.callback(scene.frame_set, scene.frame_current)
    for frame in frames if poses else ():
        scene.frame_set(frame)
        for (item, path), values in poses.items():
            values.append(tuple(item.path_resolve(path)))

    for item in items:
        for strip in (strip for track in item.animation_data.nla_tracks for strip in track.strips):
            set_for_now(undo, strip, mute=True)
    for item in mixed:
        set_for_now(undo, item.animation_data, action=None)
        for path in transform_paths(item):
            set_keys(item, path, frames, poses[item, path])
        undo.callback(bpy.data.actions.remove, item.animation_data.action)


def sample_whole_range(undo: ExitStack, scene: Scene, moved: Object) -> None:
    """Makes the exporter follow constraints and drivers: it samples only keyed properties, between their keys."""
    animation = moved.animation_data or moved.animation_data_create()
    original = animation.action
    animation.action = original.copy() if original else None
    keyed = {curve.data_path for curve in curves_of(moved)}
    for path in transform_paths(moved):
        if path not in keyed:
            moved.keyframe_insert(path, frame=scene.frame_start)
    action = animation.action
    action.use_frame_range = True
    action.frame_start, action.frame_end = scene.frame_start, scene.frame_end
    undo.callback(bpy.data.actions.remove, action)
    undo.callback(setattr, animation, "action", original)


def follow_constraints(undo: ExitStack, scene: Scene) -> None:
    for item in scene.objects:
        is_driven = item.constraints or (item.animation_data and item.animation_data.drivers)
        if FIGURE in item or (item.type == "EMPTY" and is_driven):
            sample_whole_range(undo, scene, item)
