"""In Blender: imports a head, lifts the front of one shape key, and exports it. Arguments: INPUT OUTPUT BASE.

With a BASE it goes through the add-on, and otherwise through Blender's own glTF commands at their defaults.
"""

import sys
from pathlib import Path

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer needs it.
source, output, *base = sys.argv[sys.argv.index("--") + 1 :]

for thing in list(bpy.data.objects):
    bpy.data.objects.remove(thing)
if base:
    sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "apps/blender"))
    bpy.ops.preferences.addon_enable(module="troupe_blender")
    bpy.ops.import_scene.troupe(filepath=source)
else:
    bpy.ops.import_scene.gltf(filepath=source)

head = next(thing for thing in bpy.data.objects if thing.type == "MESH" and thing.parent is None)
for vertex in head.data.shape_keys.key_blocks["04_eh"].data:
    if vertex.co.y < -1.5:  # Blender's front is -Y, and its up is +Z.
        vertex.co.z += 0.25

if base:
    bpy.ops.export_scene.troupe(filepath=output, base=base[0])
else:
    bpy.ops.export_scene.gltf(filepath=output, export_animations=False)
