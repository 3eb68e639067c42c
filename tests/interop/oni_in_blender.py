"""Runs inside Blender: imports a character through the add-on, exports it again in several ways, and renders it."""

import json
import sys
from pathlib import Path

import bpy

root, base, *files = map(Path, sys.argv[sys.argv.index("--") + 1 :])
sys.path.insert(0, str(root / "apps/blender"))
bpy.ops.preferences.addon_enable(module="troupe_blender")
for item in list(bpy.data.objects):
    bpy.data.objects.remove(item)

bpy.ops.import_scene.troupe(filepath=str(files[0]), files=[{"name": file.name} for file in files])
armatures = [item for item in bpy.data.objects if item.type == "ARMATURE"]
summary = {
    "armatures": [[bone.name for bone in item.data.bones] for item in armatures],
    "actions": len(bpy.data.actions),
}
Path("summary.json").write_text(json.dumps(summary))

bpy.ops.export_scene.troupe(filepath=str(Path("level0_new.dat").resolve()), use_base=False)
bpy.ops.export_scene.troupe(filepath=str(Path("level0_kept.dat").resolve()), base=str(base))

# From the front, in the rest pose: the textures where a face looks outward, and pure red where it looks inward.
for material in bpy.data.materials:
    if material.node_tree is not None and "Image Texture" in material.node_tree.nodes:
        nodes, links = material.node_tree.nodes, material.node_tree.links
        mix = nodes.new("ShaderNodeMixRGB")
        mix.inputs[2].default_value = (1, 0, 0, 1)
        links.new(nodes.new("ShaderNodeNewGeometry").outputs["Backfacing"], mix.inputs[0])
        links.new(nodes["Image Texture"].outputs["Color"], mix.inputs[1])
        links.new(mix.outputs[0], nodes["Material Output"].inputs["Surface"])
armatures[0].data.pose_position = "REST"
bpy.ops.object.camera_add(location=(0, -5, 1.1), rotation=(1.5708, 0, 0))
scene = bpy.context.scene
scene.camera = bpy.context.object
scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 2.4
scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 2, False
scene.render.resolution_x = scene.render.resolution_y = 480
scene.render.film_transparent, scene.view_settings.view_transform = True, "Standard"
scene.render.filepath = str(Path("front.png").resolve())
bpy.ops.render.render(write_still=True)
