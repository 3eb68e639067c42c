"""Blender's own glTF importer and exporter, with the settings that game data needs."""

import json
import struct
from pathlib import Path
from typing import Any

import bpy

from .command import TroupeError

# Names differ between Blender's releases, and each release gets those that it has.
EXPORT_OPTIONS = {
    "export_format": "GLB",
    "export_cameras": True,
    "export_extras": True,
    "export_yup": True,
    "use_active_scene": True,
    "export_animations": True,
    "export_force_sampling": True,
    "export_frame_step": 1,
    "export_frame_range": False,
    "export_optimize_animation_size": False,
    "export_anim_slide_to_zero": False,
    "export_morph": True,
    "export_skins": True,
    "export_apply": False,
    "export_draco_mesh_compression_enable": False,
    "export_image_format": "AUTO",
}
# Of a cutscene's figures, only what they do on the timeline goes back into the game.
FIGURE_OPTIONS = {"export_anim_single_armature": False, "export_materials": "NONE", "export_normals": False}
IMPORT_OPTIONS = {"disable_bone_shape": True}


def scene_extras(path: Path) -> dict[str, Any]:
    """The extras of a .glb's scene. The frame rate among them must be set before the import."""
    try:
        with path.open("rb") as file:
            (length,) = struct.unpack("<12xI4x", file.read(20))
            document = json.loads(file.read(min(length, path.stat().st_size)))
    except (OSError, ValueError, struct.error) as error:
        raise TroupeError(f"{path.name} can't be read as a .glb file: {error}") from error
    scenes = document.get("scenes") or [{}]
    return dict(scenes[document.get("scene", 0)].get("extras", {}))


def load(path: Path) -> None:
    import numpy

    # Blender 3.4's importer uses this alias, which NumPy 1.24 dropped.
    vars(numpy).setdefault("bool", bool)
    _call(bpy.ops.import_scene.gltf, path, IMPORT_OPTIONS)


def save(path: Path, has_figures: bool = False) -> None:
    _call(bpy.ops.export_scene.gltf, path, EXPORT_OPTIONS | (FIGURE_OPTIONS if has_figures else {}))


def _call(operator: Any, path: Path, options: dict[str, Any]) -> None:
    known = operator.get_rna_type().properties.keys()
    try:
        operator(filepath=str(path), **{name: value for name, value in options.items() if name in known})
    except RuntimeError as error:
        cause = [line for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")][-1]
        raise TroupeError(f"Blender's own glTF add-on failed: {cause}") from error
