"""The frame rate, range and markers, which glTF carries as scene extras."""

from typing import Any

from bpy.types import Scene


def apply(scene: Scene, extras: dict[str, Any]) -> None:
    if "troupe_fps" in extras:
        scene.render.fps = round(extras["troupe_fps"])
        scene.render.fps_base = scene.render.fps / extras["troupe_fps"]
    scene.frame_start = int(extras.get("troupe_frame_start", scene.frame_start))
    scene.frame_end = int(extras.get("troupe_frame_end", scene.frame_end))
    if "troupe_resolution" in extras:
        scene.render.resolution_x, scene.render.resolution_y = extras["troupe_resolution"]

    present = {(marker.frame, marker.name) for marker in scene.timeline_markers}
    for marker in extras.get("troupe_markers", []):
        if (marker["frame"], marker["name"]) not in present:
            scene.timeline_markers.new(marker["name"], frame=marker["frame"])


def describe(scene: Scene) -> dict[str, Any]:
    """The extras that tell troupe how the timeline stands now."""
    markers = sorted(scene.timeline_markers, key=lambda marker: int(marker.frame))
    return {
        "troupe_addon": 1,
        "troupe_fps": scene.render.fps / scene.render.fps_base,
        "troupe_frame_start": scene.frame_start,
        "troupe_frame_end": scene.frame_end,
        "troupe_markers": [{"frame": marker.frame, "name": marker.name} for marker in markers],
    }
