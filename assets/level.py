"""Builds a level from custom properties alone, for the tests, and writes testdata/level.glb:

    blender --background --factory-startup --python-exit-code 1 --python assets/level.py

Z is up. For Blender 3.4 to 5.2.
"""

from pathlib import Path

import bpy


def add(name, data=None, at=(0, 0, 0), parent=None, **properties):
    """Adds an object, or with no data an empty, with custom properties."""
    thing = bpy.data.objects.new(name, data)
    thing.location, thing.parent = at, parent
    for key, value in properties.items():
        thing[key] = value
    bpy.context.scene.collection.objects.link(thing)
    return thing


def mesh(name, points, edges=(), faces=(), color=(0.8, 0.8, 0.8)):
    data = bpy.data.meshes.new(name)
    data.from_pydata(points, edges, faces)
    if faces:
        material = bpy.data.materials.new(name)
        material.use_nodes = True
        inputs = material.node_tree.nodes["Principled BSDF"].inputs
        inputs["Base Color"].default_value, inputs["Roughness"].default_value = (*color, 1), 0.4
        data.materials.append(material)
    return data


def block(name, width, depth, height, color=(0.8, 0.8, 0.8)):
    """A box that stands on its origin."""
    points = [(x * width / 2, y * depth / 2, z * height) for x in (-1, 1) for y in (-1, 1) for z in (0, 1)]
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return mesh(name, points, faces=faces, color=color)


def make_bounds():
    add("Ground", block("Ground", 30, 30, 1, (0.2, 0.4, 0.1)), (0, 0, -1), facet_bounds="triangles")
    add("Crate", block("Crate", 1, 2, 3, (0.5, 0.3, 0.1)), (-6, 0, 0), facet_bounds="box")
    add("Boulder", block("Boulder", 2, 2, 2), (-3, 0, 0), facet_bounds="sphere")
    add("Post", block("Post", 1, 1, 4), (0, 0, 0), facet_bounds="capsule", facet_shadows=False)
    add("Fence", block("Fence", 4, 1, 2), (0, -6, 0), facet_bounds="box", facet_hidden=True)
    add("Trigger", None, (6, -6, 1), facet_bounds="sphere").scale = (3, 3, 3)


def make_routes():
    curve = bpy.data.curves.new("Patrol", "CURVE")
    curve.dimensions = "3D"
    spline = curve.splines.new("POLY")
    spline.points.add(3)
    for point, (x, y) in zip(spline.points, [(0, 0), (4, 0), (4, 3), (0, 3)]):
        point.co = (x, y, 0, 1)
    spline.use_cyclic_u = True
    add("Patrol", curve, (1, 1, 0), facet_path="closed")
    add("Trail", mesh("Trail", [(0, 0, 0), (3, 4, 0), (3, 0, 0)], [(2, 1), (0, 2)]), facet_path="open")
    stops = add("Stops", facet_path="open")
    for number in (10, 2, 1):
        add(f"Stop{number}", None, (number, 0, 0), stops)
    streets = [(0, 0, 0), (2, 0, 0), (2, 2, 0), (0, 2, 0), (5, 2, 0)]
    add("Streets", mesh("Streets", streets, [(0, 1), (1, 2), (2, 3), (3, 0), (2, 4)]), facet_grid=True)


def make_looks():
    tower = add("Tower", None, (6, 4, 0))
    add("Fine", block("Fine", 2, 2, 5, (1, 0, 0)), parent=tower, facet_lod=0.2)
    add("Coarse", block("Coarse", 2, 2, 5, (0, 0, 1)), parent=tower, facet_lod=0)
    card = mesh("Card", [(-1, 0, 0), (1, 0, 0), (1, 0, 2), (-1, 0, 2)], faces=[(0, 1, 2, 3)], color=(1, 1, 0))
    add("Sign", card, (3, -3, 0), facet_billboard="upright")
    add("Poster", card, (-3, -3, 0))
    add("Shade", block("Shade", 3, 3, 0.1), (-6, -6, 4), facet_shadows="only")
    sun = bpy.data.lights.new("Sun", "SUN")
    sun.energy = 3
    add("Sun", sun, facet_shadows=True).rotation_euler = (0.6, 0.3, 0)


def make_grove():
    grove = add("Grove", None, (0, 10, 0), harvest_respawn=30, harvest_drops="wood 2")
    trunk = block("Trunk", 1, 1, 5, (0.3, 0.15, 0.05))
    for x in (-4, 0, 4):
        add("Oak", trunk, (x, 0, 0), grove, harvest="oak", harvest_hp=3, facet_bounds="capsule")


def main():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    make_bounds()
    make_routes()
    make_looks()
    make_grove()
    bpy.ops.export_scene.gltf(
        filepath=str(Path(__file__).resolve().parent.parent / "testdata" / "level.glb"),
        export_extras=True,
        export_lights=True,
        use_mesh_edges=True,
    )


if __name__ == "__main__":
    main()
