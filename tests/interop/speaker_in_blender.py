"""Imports speaker.glb, and saves where its triangles' corners are at some frames."""

import sys

import bpy
import numpy as np

vars(np).setdefault("bool", bool)  # Blender 3.4's importer needs this name, which NumPy has dropped.
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.render.fps = 60
bpy.ops.import_scene.gltf(filepath="speaker.glb")
(body,) = (each for each in bpy.context.scene.objects if "_part" in each.name)
assert [image.size[:] for image in bpy.data.images if image.packed_file] == [(64, 64)]

for frame in sys.argv[sys.argv.index("--") + 1 :]:
    bpy.context.scene.frame_set(int(frame))
    mesh = body.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    corners = [body.matrix_world @ mesh.vertices[loop.vertex_index].co for loop in mesh.loops]
    np.save(f"{frame}.npy", [(x, z, -y) for x, y, z in corners])
