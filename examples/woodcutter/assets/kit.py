"""What the game's scripts share. It builds on the modelling helpers of assets/island.py."""

import sys
from pathlib import Path

import bmesh
import bpy

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[2] / "assets"))

import island
from island import Shape, material, place

FPS = 30
PALETTE = island.PALETTE | {
    "Skin": "f5bd98", "Beard": "b8602c", "Denim": "3f6aa5", "Check": "a82f2c", "Steel": "d5dde8",
    "Fur": "f07f2e", "Ink": "2b2530", "Pith": "f2d39b", "Amber": "f5b53a", "Moss": "5aa95a",
    "Flag": "c4bbb0",
}


def begin(name):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.name, bpy.context.scene.render.fps = name, FPS
    for slot, code in PALETTE.items():
        material(slot, code)


def welded(shape):
    """Returns a shape's mesh with its corners shared, which makes the file a third of the size."""
    mesh, edit = shape.mesh(), bmesh.new()
    edit.from_mesh(mesh)
    bmesh.ops.remove_doubles(edit, verts=edit.verts, dist=1e-4)
    edit.to_mesh(mesh)
    return mesh


def add(what, at=(0, 0, 0), turn=0, scale=1, parent=None, **properties):
    """Adds a shape, a mesh or a light, or for a name an empty, with custom properties."""
    data = welded(what) if isinstance(what, Shape) else None if isinstance(what, str) else what
    thing = place(data.name if data else what, data, at, turn, scale, parent)
    for key, value in properties.items():
        thing[key] = value
    return thing


def ball(shape, slot, centre, radius, sides=6, jitter=0.0):
    x, y, z = centre
    profile = [(0, -0.9), (0.75, -0.6), (1, 0.1), (0.62, 0.72), (0, 0.92)]
    shape.lathe(slot, [(r * radius, z + h * radius) for r, h in profile], sides, (x, y), jitter)


def axe():
    """The grip is at the origin, the handle runs along −Y, and the edge faces down."""
    shape = Shape("Axe")
    shape.box("Wood", (0, -0.33, 0), (0.06, 1.0, 0.075))
    shape.box("Red", (0, -0.7, 0.01), (0.1, 0.2, 0.2))
    neck, edge = ([(-x, -0.7 - y, z), (x, -0.7 - y, z), (x, -0.7 + y, z), (-x, -0.7 + y, z)]
                  for x, y, z in ((0.05, 0.1, -0.09), (0.006, 0.2, -0.32)))
    shape.band("Steel", edge, neck)
    return shape


def log():
    shape = Shape("Log")
    shape.lathe("Bark", [(0.17, -0.35), (0.17, 0.35)], 7)
    shape.lathe("Pith", [(0, -0.36), (0.17, -0.35)], 7)
    shape.lathe("Pith", [(0.17, 0.35), (0, 0.36)], 7)
    return shape


def apple():
    shape = Shape("Apple")
    shape.lathe("Red", [(0, -0.15), (0.1, -0.18), (0.19, -0.04), (0.19, 0.08), (0.11, 0.17), (0, 0.12)], 8)
    shape.box("Bark", (0, 0, 0.19), (0.025, 0.025, 0.14))
    shape.box("Leaf", (0.08, 0, 0.24), (0.14, 0.07, 0.04), (0, -0.4, 0))
    return shape


def export(name):
    bpy.ops.export_scene.gltf(
        filepath=str(HERE / name),
        export_extras=True,
        export_lights=True,
        export_normals=False,  # A mesh without them is shaded flat.
        export_texcoords=False,
    )
