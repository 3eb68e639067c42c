"""The two menu entries, and the add-on's preferences."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, StringProperty
from bpy.types import AddonPreferences, Context, Operator, OperatorFileListElement, Scene

from . import baking, cameras, command, gltf, timeline

SOURCE = "troupe_source"  # On the scene: the file that was imported last, which is the export's default base.


def properties(**declared: Any) -> Callable[[type], type]:
    """Declares a class's Blender properties. Blender wants them as annotations, which type checkers refuse."""

    def declare(owner: type) -> type:
        owner.__annotations__ = declared
        return owner

    return declare


def program(context: Context) -> str:
    addon = context.preferences.addons.get(__package__)
    configured = addon.preferences.program if addon and addon.preferences else ""
    return command.find_program(bpy.path.abspath(configured))


def convert(context: Context, arguments: Sequence[str]) -> list[str]:
    return command.convert(program(context), arguments)


def import_files(context: Context, paths: Sequence[str], arguments: Sequence[str]) -> list[str]:
    """Adds game files, or a .glb that troupe exported, to the scene, and returns troupe's warnings."""
    scene = context.scene
    before = set(scene.objects)
    with tempfile.TemporaryDirectory() as folder:
        is_exported = len(paths) == 1 and not arguments and paths[0].lower().endswith(".glb")
        path = Path(paths[0]) if is_exported else Path(folder, "import.glb")
        warnings = [] if is_exported else convert(context, [*paths, *arguments, "-o", str(path)])
        timeline.apply(scene, gltf.scene_extras(path))
        gltf.load(path)
    cameras.adopt(scene, [item for item in scene.objects if item not in before])
    scene[SOURCE] = paths[0]
    scene.frame_set(scene.frame_start)
    return warnings


def save_gltf(scene: Scene, path: Path) -> None:
    """Writes a .glb with all that troupe needs, and leaves the scene as it was."""
    with ExitStack() as undo:
        extras = timeline.describe(scene) | {"troupe_rigging": cameras.rigging(scene)}
        extras["troupe_cuts"] = cameras.bake_view(undo, scene)
        baking.keep_what_plays(undo, scene)
        baking.follow_constraints(undo, scene)
        baking.end_on_whole_frames(undo)
        for key, value in extras.items():
            scene[key] = value
            undo.callback(scene.pop, key)
        gltf.save(path, has_figures=any(baking.FIGURE in item for item in scene.objects))


def export_file(context: Context, output: str, arguments: Sequence[str]) -> list[str]:
    """Writes the scene as a game file, or as a .glb to convert later, and returns troupe's warnings."""
    if output.lower().endswith(".glb"):
        save_gltf(context.scene, Path(output))
        return baking.unplayed_actions(context.scene)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(output).stem + ".glb")
        save_gltf(context.scene, path)
        return baking.unplayed_actions(context.scene) + convert(context, [str(path), *arguments, "-o", output])


def run_reporting(operator: Operator, work: Callable[[], list[str]]) -> set[str]:
    try:
        warnings = work()
    except command.TroupeError as error:
        operator.report({"ERROR"}, str(error))
        return {"CANCELLED"}
    for warning in warnings:
        operator.report({"WARNING"}, warning)
    return {"FINISHED"}


def extra_arguments(example: str) -> Any:
    return StringProperty(name="Extra arguments", description=f"More options for troupe convert, such as {example}")


@properties(program=StringProperty(name="Program", description="Leave empty to search PATH", subtype="FILE_PATH"))
class Preferences(AddonPreferences):
    bl_idname = __package__

    def draw(self, _context: Context) -> None:
        self.layout.prop(self, "program")


@properties(
    filepath=StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"}),
    files=CollectionProperty(type=OperatorFileListElement, options={"HIDDEN", "SKIP_SAVE"}),
    stage=StringProperty(name="Game", description="Pikmin 2's folder or disc image, for a cutscene's map and cast"),
    demo=StringProperty(name="Map", description="The map to show it on, such as forest", options={"SKIP_SAVE"}),
    arguments=extra_arguments("--select NAME"),
)
class Import(Operator):
    """Import a cutscene, a character or an animation from game files"""

    bl_idname = "import_scene.troupe"
    bl_label = "Import Game File"
    bl_options = {"REGISTER", "UNDO"}  # noqa: RUF012

    def invoke(self, context: Context, _event: Any) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Context) -> set[str]:
        chosen = Path(bpy.path.abspath(self.filepath)).absolute()
        paths = [str(chosen.parent / file.name) for file in self.files if file.name] or [str(chosen)]
        # Blender remembers the field for the next import, which may be another game's. Windows quotes a copied path.
        stage = self.stage.strip().strip('"') if chosen.suffix.lower() in (".szs", ".stb", ".arc", ".json") else ""
        options = (["--stage", bpy.path.abspath(stage)] if stage else []) + (["--demo", self.demo] if self.demo else [])
        return run_reporting(
            self, lambda: import_files(context, paths, options + command.split_arguments(self.arguments))
        )


@properties(
    filepath=StringProperty(subtype="FILE_PATH"),
    check_existing=BoolProperty(default=True, options={"HIDDEN"}),
    use_base=BoolProperty(name="Change an original", description="Keep all that the scene lacks", default=True),
    base=StringProperty(name="Original", description="By default, the imported file", options={"SKIP_SAVE"}),
    arguments=extra_arguments("--tolerance 0.05"),
)
class Export(Operator):
    """Write the scene as a game file. The extension chooses the format"""

    bl_idname = "export_scene.troupe"
    bl_label = "Export Game File"

    def invoke(self, context: Context, _event: Any) -> set[str]:
        self.base = context.scene.get(SOURCE, "")
        self.filepath: str = self.filepath or self.base
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Context) -> set[str]:
        base = self.base or context.scene.get(SOURCE, "")
        options = ["--base", bpy.path.abspath(base)] if self.use_base and base else []
        output = bpy.path.abspath(self.filepath)
        return run_reporting(
            self, lambda: export_file(context, output, options + command.split_arguments(self.arguments))
        )


def import_entry(menu: Any, _context: Context) -> None:
    menu.layout.operator(Import.bl_idname, text="Game file, with troupe")


def export_entry(menu: Any, _context: Context) -> None:
    menu.layout.operator(Export.bl_idname, text="Game file, with troupe")


CLASSES = (Preferences, Import, Export)


def register() -> None:
    for item in CLASSES:
        bpy.utils.register_class(item)
    bpy.types.TOPBAR_MT_file_import.append(import_entry)
    bpy.types.TOPBAR_MT_file_export.append(export_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(export_entry)
    bpy.types.TOPBAR_MT_file_import.remove(import_entry)
    for item in reversed(CLASSES):
        bpy.utils.unregister_class(item)
