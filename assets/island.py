"""Builds the demo scene and writes island.glb beside this file. For Blender 3.4 to 5.2:

    blender --background --factory-startup --python-exit-code 1 --python assets/island.py

Z is up, the sea is at Z = 0, and the camera looks along +Y.
"""

import random
from math import cos, hypot, pi, radians, sin, tau
from pathlib import Path

import bpy
from mathutils import Euler, Matrix, Vector

SEA_RADIUS = 8.5
SEA_FLOOR = -1.1
MEADOW = 0.85  # The heights of the two grass terraces.
HEADLAND = 2.0
FPS = 24
LOOP = 12 * FPS

PALETTE = {
    "White": "fffcf5", "Red": "e8503f", "Slate": "3d4f6b", "Teal": "2c9aa0", "Gold": "ffd45e",
    "Wood": "b07c4f", "Bark": "7d5438", "Stone": "a5a7b3", "Pine": "2f8f62", "Leaf": "7cc24e",
    "Blossom": "ffa9b8",
}

rng = random.Random(7)


# Colours, textures and materials


def srgb(code):
    return Vector([byte / 255 for byte in bytes.fromhex(code)])


def linear(code, alpha=1.0):
    rgb = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in srgb(code)]
    return Vector((*rgb, alpha))


def texture(name, size, texel):
    """Makes a square image from texel(u, v), which returns sRGB and alpha."""
    image = bpy.data.images.new(name, size, size, alpha=True)
    centres = [(i + 0.5) / size for i in range(size)]
    image.pixels = [c for v in centres for u in centres for c in texel(u, v)]
    image.pack()
    return image


def plank_texel(u, v):
    plank, across = divmod(v * 4, 1)
    shade = (1.0, 0.88, 0.96, 0.82)[int(plank)] + 0.03 * sin(9 * u + 40 * v)
    return (*srgb("dba86e") * (0.5 if across < 0.15 else shade), 1)


def frond_texel(u, v):
    out = abs(2 * u - 1)
    in_leaflet = out < 0.2 or (v * 7 - out * 1.3) % 1 < 0.68
    in_outline = out < sin(pi * v**0.8) ** 0.6
    # Clear texels keep their colour, so that filtering leaves no dark fringe.
    return (*srgb("3a9d4c").lerp(srgb("b4e05a"), 0.6 * v + 0.3 * out), in_leaflet and in_outline)


def material(name, code="ffffff", alpha=1.0, image=None, painted=False, blend="OPAQUE", two_sided=False):
    """Makes a material and returns its shader's inputs. A painted one shows the vertex colours."""
    m = bpy.data.materials.new(name)
    m.use_nodes, m.blend_method, m.use_backface_culling = True, blend, not two_sided
    nodes, link = m.node_tree.nodes, m.node_tree.links.new
    inputs = nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = linear(code)
    inputs["Alpha"].default_value = alpha
    inputs["Roughness"].default_value = 1
    if image or painted:
        source = nodes.new("ShaderNodeTexImage" if image else "ShaderNodeVertexColor")
        if image:
            source.image = image
        link(source.outputs["Color"], inputs["Base Color"])
        # From 4.2 the exporter ignores blend_method, and takes the alpha mode from these links.
        if blend == "BLEND":
            link(source.outputs["Alpha"], inputs["Alpha"])
        elif blend == "CLIP":
            clip = nodes.new("ShaderNodeMath")
            clip.operation = "ROUND"
            link(source.outputs["Alpha"], clip.inputs[0])
            link(clip.outputs[0], inputs["Alpha"])
    return inputs


def make_materials():
    for name, code in PALETTE.items():
        material(name, code)
    material("Ground", painted=True)
    material("Water", painted=True, blend="BLEND")
    material("Beam", painted=True, blend="BLEND")
    material("Foam", alpha=0.7, blend="BLEND")
    material("Canvas", PALETTE["White"], two_sided=True)
    material("Flag", PALETTE["Red"], two_sided=True)
    material("Planks", image=texture("Planks", 32, plank_texel))
    material("Frond", image=texture("Frond", 64, frond_texel), blend="CLIP", two_sided=True)


# Modelling


def ring(radius, z, sides, centre=(0, 0), jitter=0.0, turn=0.5):
    """Returns the corners of a level polygon, anticlockwise from above."""
    points = []
    for i in range(sides):
        angle, r = (i + turn) * tau / sides, radius + rng.uniform(-jitter, jitter)
        points.append(Vector((centre[0] + r * cos(angle), centre[1] + r * sin(angle), z)))
    return points


class Shape:
    """Collects flat-shaded faces. Each material that they name becomes a slot of the mesh."""

    def __init__(self, name):
        self.name, self.faces = name, []

    def face(self, slot, points, paint=None, uvs=None):
        """paint, if given, maps the face's corners to their vertex colours."""
        points = [Vector(p) for p in points]
        self.faces.append((slot, points, paint(points) if paint else [], uvs or []))

    def band(self, slot, lower, upper, paint=None, split=False):
        """Joins two rings with quads, or with triangles if split."""
        for i in range(len(lower)):
            a, b, c, d = lower[i - 1], lower[i], upper[i], upper[i - 1]
            for corners in ((a, b, d), (b, c, d)) if split else ((a, b, c, d),):
                self.face(slot, corners, paint)

    def fan(self, slot, rim, apex, paint=None):
        for i in range(len(rim)):
            self.face(slot, (rim[i - 1], rim[i], apex), paint)

    def lathe(self, slot, profile, sides=8, centre=(0, 0), jitter=0.0):
        """Spins (radius, z) pairs about the vertical. A radius of 0 at either end closes it."""
        rings = [ring(r, z, sides, centre, jitter) if r else (*centre, z) for r, z in profile]
        for lower, upper in zip(rings, rings[1:]):
            if len(lower) != sides:
                self.fan(slot, upper[::-1], lower)
            elif len(upper) != sides:
                self.fan(slot, lower, upper)
            else:
                self.band(slot, lower, upper, split=jitter > 0)

    def box(self, slot, centre, size, rotation=(0, 0, 0)):
        to_place = Matrix.LocRotScale(centre, Euler(rotation), size)
        lower, upper = ([to_place @ p for p in ring(0.5**0.5, z, 4)] for z in (-0.5, 0.5))
        self.band(slot, lower, upper)
        self.face(slot, lower[::-1])
        self.face(slot, upper)

    def mesh(self):
        slots, corners, colours, uvs = zip(*self.faces)
        points, polygons = [], []
        for face in corners:
            polygons.append(range(len(points), len(points) + len(face)))
            points += face
        mesh = bpy.data.meshes.new(self.name)
        mesh.from_pydata(points, [], polygons)
        names = list(dict.fromkeys(slots))
        for name in names:
            mesh.materials.append(bpy.data.materials[name])
        mesh.polygons.foreach_set("material_index", [names.index(slot) for slot in slots])
        if any(colours):
            layer = mesh.color_attributes.new("Colour", "BYTE_COLOR", "CORNER")
            layer.data.foreach_set("color", [c for face in colours for rgba in face for c in rgba])
            mesh.color_attributes.active_color = layer
            mesh.color_attributes.render_color_index = 0
        if any(uvs):
            layer = mesh.uv_layers.new()
            for polygon, face in zip(mesh.polygons, uvs):
                for loop, uv in zip(polygon.loop_indices, face):
                    layer.data[loop].uv = uv
        return mesh


def gradient(measure, start, end, low, high, mottle=0.0):
    """Returns a paint that goes from low to high as measure(point) goes from start to end."""

    def paint(points):
        shade = 1 - rng.uniform(0, mottle)
        mixes = [min(max((measure(p) - start) / (end - start), 0), 1) for p in points]
        return [low.lerp(high, t) * Vector((shade, shade, shade, 1)) for t in mixes]

    return paint


def height(point):
    return point.z


def reach(point):
    return hypot(point.x, point.y)


def place(name, data, location=(0, 0, 0), turn=0, scale=1, parent=None):
    """Adds an object, turned in degrees about Z. Objects given one mesh are linked copies."""
    thing = bpy.data.objects.new(name, data)
    thing.location, thing.parent = location, parent
    thing.rotation_euler.z, thing.scale = radians(turn), (scale,) * 3
    bpy.context.collection.objects.link(thing)
    return thing


def scatter(shape, spots):
    """Places a linked copy at each (x, y, z, scale)."""
    mesh = shape.mesh()
    for *location, scale in spots:
        place(shape.name, mesh, location, rng.uniform(0, 360), scale)


def animate(thing, path, value, keys=48):
    """Keys a property with value(phase), as phase goes from 0 to 2π over the loop."""
    for key in range(keys + 1):
        setattr(thing, path, value(tau * key / keys))
        thing.keyframe_insert(path, frame=LOOP * key / keys)
    setattr(thing, path, value(0))
    action = thing.animation_data.action
    curves = action.fcurves if bpy.app.version < (5, 0) else action.layers[0].strips[0].channelbags[0].fcurves
    for curve in curves:
        for key in curve.keyframe_points:
            key.interpolation = "LINEAR"


# The scene


def shore(scale, z, jitter=0.0, turn=0.0):
    """Returns the island's outline, which is at the waterline for a scale of 1."""
    points = ring(scale, z, 36, jitter=jitter, turn=turn)
    for i, p in enumerate(points):
        angle = (i + turn) * tau / 36
        bays = 1 + 0.07 * sin(3 * angle + 2.2) + 0.04 * sin(5 * angle)
        p.x, p.y = p.x * 6.0 * bays, p.y * 4.3 * bays + 0.9
    return points


def terrace(land, centre, radius, top, sides):
    rock = gradient(height, 0, top, linear("8a7280"), linear("d6b595"), 0.25)
    grass = gradient(height, top - 0.2, top, linear("4f9f48"), linear("93cf58"), 0.16)
    foot = ring(radius * 1.12, -0.6, sides, centre, 0.15, turn=0)
    waist = ring(radius * 1.02, top * 0.5, sides, centre, 0.15)
    brow = ring(radius, top - 0.2, sides, centre, 0.1, turn=1)
    edge = [(*p.xy.lerp(centre, 0.05), top) for p in brow]
    lawn = ring(radius * 0.55, top, sides, centre, 0.2, turn=1.5)
    land.band("Ground", foot, waist, rock, split=True)
    land.band("Ground", waist, brow, rock, split=True)
    land.band("Ground", brow, edge, grass)
    land.band("Ground", edge, lawn, grass, split=True)
    land.fan("Ground", lawn, (*centre, top), grass)


def make_land():
    land = Shape("Land")
    sand = gradient(height, SEA_FLOOR, 0.15, linear("3f8fa8"), linear("fbe8b8"), 0.08)
    rim = ring(SEA_RADIUS, SEA_FLOOR, 36, turn=0)
    slope = [rim, shore(1.2, -0.6, 0.03, 0.5), shore(1, 0, turn=1), shore(0.85, 0.25, 0.02, 1.5)]
    for lower, upper in zip(slope, slope[1:]):
        land.band("Ground", lower, upper, sand, split=True)
    land.fan("Ground", slope[-1], (0, 0.9, 0.4), sand)

    soil = gradient(height, -1.7, SEA_FLOOR, linear("7d5a50"), linear("e0b67e"))
    base = ring(SEA_RADIUS, -1.7, 36, turn=0)
    land.band("Ground", base, rim, soil)
    land.face("Ground", base[::-1], soil)

    terrace(land, (-1.3, 1.5), 3.1, MEADOW, 16)
    terrace(land, (2.9, 1.7), 2.2, HEADLAND, 12)
    place("Land", land.mesh())


def make_sea():
    sea = Shape("Sea")
    shallow, deep = linear("35dce6", 0.45), linear("1c9fe0", 0.75)
    surface = gradient(reach, 4.5, SEA_RADIUS, shallow, deep, 0.2)
    rings = [ring(SEA_RADIUS, 0, 36, turn=0), ring(7.3, 0, 36, jitter=0.25),
             ring(6, 0, 36, jitter=0.25, turn=1), shore(0.75, 0, turn=1.5)]
    for outer, inner in zip(rings, rings[1:]):
        sea.band("Water", outer, inner, surface, split=True)
    side = gradient(height, SEA_FLOOR, 0, linear("1565a8", 0.8), linear("2ab4dc", 0.7))
    sea.band("Water", ring(SEA_RADIUS, SEA_FLOOR, 36, turn=0), rings[0], side)
    place("Sea", sea.mesh())

    foam = Shape("Foam")
    foam.band("Foam", shore(1.04, 0.02, 0.012), shore(0.9, 0.02))
    surf = place("Foam", foam.mesh())
    animate(surf, "scale", lambda t: (1 + 0.015 * sin(3 * t), 1 + 0.02 * sin(3 * t), 1))


def make_lighthouse():
    tower = Shape("Lighthouse")
    tower.lathe("Stone", [(0.98, -0.1), (0.92, 0.3), (0, 0.3)], 10)
    for i in range(5):
        stripe = [(0.78 - 0.06 * j, 0.3 + 0.56 * j) for j in (i, i + 1)]
        tower.lathe("Red" if i % 2 else "White", stripe, 10)
    tower.lathe("Slate", [(0.48, 2.95), (0.8, 3.12), (0.8, 3.22), (0, 3.22)], 10)
    tower.lathe("Slate", [(0.78, 3.46), (0.78, 3.51), (0.73, 3.51), (0.73, 3.46)], 10)
    for post in ring(0.75, 3.35, 10):
        tower.box("Slate", post, (0.04, 0.04, 0.28))
    tower.lathe("Gold", [(0.38, 3.22), (0.38, 3.9)], 10)
    tower.lathe("Red", [(0, 3.9), (0.6, 3.9), (0.3, 4.25), (0, 4.4)], 10)
    tower.lathe("Gold", [(0, 4.35), (0.08, 4.47), (0, 4.65)], 4)
    tower.box("Slate", (0.68, 0, 0.56), (0.16, 0.32, 0.56))
    for z in (1.7, 2.7):
        tower.box("Slate", (0.76 - 0.107 * z, 0, z), (0.1, 0.17, 0.26))
    lighthouse = place("Lighthouse", tower.mesh(), (3.1, 1.6, HEADLAND), -105)

    beam = Shape("Beam")
    glow = gradient(reach, 0, 4.5, linear("fff0b0", 0.75), linear("ffd977", 0))
    for side in (-1, 1):
        source, mouth = ([(side * p.z, side * p.x, p.y) for p in ring(r, distance, 8)]
                         for r, distance in ((0.12, 0.35), (0.6, 4.5)))
        beam.band("Beam", source, mouth, glow)
    mesh = beam.mesh()
    # Normals that all point up keep the beam equally bright as it turns.
    if bpy.app.version < (4, 1):
        mesh.use_auto_smooth = True
    mesh.normals_split_custom_set([(0, 0, 1)] * len(mesh.loops))
    light = place("Beam", mesh, (0, 0, 3.65), parent=lighthouse)
    animate(light, "rotation_euler", lambda t: (0, 0, t + radians(90)), keys=8)


def make_cottage():
    house = Shape("Cottage")
    house.box("White", (0, 0, 0.45), (1.9, 1.3, 1))
    house.box("White", (0, 0, 0.95), (1.89, 0.91, 0.91), (pi / 4, 0, 0))
    for side in (-1, 1):
        # One slope is a little longer, so that their ends do not share a plane at the ridge.
        size = (2.2 + 0.01 * side, 1.2, 0.1)
        house.box("Red", (0, side * 0.4, 1.27), size, (-side * pi / 4, 0, 0))
        house.box("Gold", (side * 0.6, -0.65, 0.5), (0.3, 0.06, 0.3))
        house.box("Teal", (side * 0.6, -0.67, 0.31), (0.4, 0.12, 0.07))
        house.box("Gold", (side * 0.95, 0, 0.7), (0.06, 0.34, 0.38))
    house.box("Teal", (0, -0.65, 0.33), (0.38, 0.08, 0.7))
    house.box("Stone", (0.55, 0.15, 1.6), (0.28, 0.28, 0.8))
    place("Cottage", house.mesh(), (-0.5, 0.5, MEADOW), -20)


def make_windmill():
    mill = Shape("Windmill")
    mill.lathe("Stone", [(0.8, -0.1), (0.74, 0.45), (0.69, 0.45)])
    mill.lathe("White", [(0.69, 0.45), (0.48, 2.1)])
    mill.lathe("Teal", [(0, 2.05), (0.64, 2.05), (0.45, 2.55), (0, 2.9)])
    mill.box("Bark", (0, -0.6, 0.33), (0.34, 0.3, 0.7))
    mill.box("Slate", (0, -0.53, 1.2), (0.2, 0.1, 0.26))
    mill.box("Bark", (0, -0.62, 2.25), (0.16, 0.5, 0.16))
    windmill = place("Windmill", mill.mesh(), (-3.0, 1.9, MEADOW), -12, 1.12)

    sail = Shape("Sail")
    sail.box("Bark", (0, 0, 0.8), (0.07, 0.07, 1.5))
    sail.box("Wood", (0.22, 0.02, 0.95), (0.44, 0.02, 1.1))
    sail.box("White", (0.22, 0.02, 0.95), (0.36, 0.04, 1.0))
    mesh = sail.mesh()
    rotor = place("Rotor", None, (0, -0.8, 2.25), parent=windmill)
    for i in range(4):
        place("Sail", mesh, parent=rotor).rotation_euler.y = i * pi / 2
    animate(rotor, "rotation_euler", lambda t: (0, 1.7 - 2 * t, 0), keys=16)


def make_jetty():
    jetty = Shape("Jetty")
    deck = [(-0.45, -3.2, 0.42), (0.45, -3.2, 0.42), (0.45, 0, 0.42), (-0.45, 0, 0.42)]
    jetty.face("Planks", deck, uvs=[(0, 0), (1, 0), (1, 3), (0, 3)])
    jetty.box("Bark", (0, -1.6, 0.35), (0.88, 3.18, 0.1))
    for y in (-0.7, -1.9, -3.1):
        for x in (-0.47, 0.47):
            jetty.lathe("Bark", [(0.08, SEA_FLOOR), (0.08, 0.62), (0, 0.64)], 5, (x, y))
    for step in range(3):
        jetty.box("Stone", (0, 0.15 + 0.25 * step, 0.32 + 0.08 * step), (0.8, 0.3, 0.4 + 0.16 * step))
    jetty.box("Bark", (-0.47, -3.1, 1.05), (0.06, 0.06, 0.9))
    jetty.lathe("Gold", [(0, 1.45), (0.1, 1.45), (0.15, 1.72)], 4, (-0.47, -3.1))
    jetty.lathe("Slate", [(0, 1.72), (0.22, 1.72), (0, 1.9)], 4, (-0.47, -3.1))
    jetty.box("Wood", (0.15, -2.3, 0.56), (0.3, 0.3, 0.3), (0, 0, 0.4))
    pier = place("Jetty", jetty.mesh(), (-0.9, -2.1, 0), -14)

    lamp = bpy.data.lights.new("Lantern", "POINT")
    lamp.color, lamp.energy = linear("ffb860").xyz, 30
    lamp.use_custom_distance, lamp.cutoff_distance = True, 4
    # Outside the glass, since a lamp lights only the faces that are turned to it.
    place("Lantern", lamp, (-0.3, -3.5, 1.55), parent=pier)


def make_boat():
    def outline(scale, z):
        half = [(0.55, 0.3), (-0.1, 0.42), (-0.8, 0.3)]
        points = [(1.1, 0), *half, *[(x, -y) for x, y in reversed(half)]]
        return [(x * scale, y * scale, z + 0.1 * max(x, 0)) for x, y in points]

    boat = Shape("Boat")
    boat.face("Red", outline(0.6, -0.2)[::-1])
    boat.band("Red", outline(0.6, -0.2), outline(0.96, 0.2))
    boat.band("White", outline(0.96, 0.2), outline(1, 0.3))
    boat.band("White", outline(1, 0.3), outline(0.87, 0.3))
    boat.band("Wood", outline(0.87, 0.3), outline(0.75, 0.14))
    boat.face("Wood", outline(0.75, 0.14))
    boat.lathe("Bark", [(0.04, 0.1), (0.025, 2.2)], 5, (0.2, 0))
    boat.box("Bark", (-0.3, 0, 0.53), (1.05, 0.04, 0.04))
    boat.fan("Canvas", [(0.16, 0, 0.57), (0.16, 0, 2.0), (-0.8, 0, 0.57)], (-0.15, -0.13, 1.0))
    boat.face("Canvas", [(0.28, -0.1, 0.55), (1.05, 0, 0.45), (0.24, 0, 1.8)])
    boat.face("Flag", [(0.2, 0, 2.02), (0.2, 0, 2.22), (-0.2, 0, 2.12)])
    hull = place("Boat", boat.mesh())
    animate(hull, "location", lambda t: (2.5, -5.7, 0.04 * sin(4 * t)))
    animate(hull, "rotation_euler", lambda t: (0.09 * sin(3 * t), 0.05 * cos(4 * t), -0.3))

    buoy = Shape("Buoy")
    buoy.lathe("Red", [(0, -0.2), (0.24, -0.05), (0.22, 0.12), (0.13, 0.18)], 6)
    buoy.lathe("White", [(0.13, 0.18), (0.08, 0.42)], 6)
    buoy.lathe("Red", [(0.08, 0.42), (0, 0.7)], 6)
    marker = place("Buoy", buoy.mesh(), (6.2, -3.7, 0))
    animate(marker, "rotation_euler", lambda t: (0.15 * cos(3 * t), 0.2 * sin(4 * t), 0))


def make_plants():
    pine = Shape("Pine")
    pine.lathe("Bark", [(0.1, -0.1), (0.08, 0.4)], 5)
    for radius, z in ((0.56, 0.3), (0.44, 0.7), (0.3, 1.1)):
        pine.lathe("Pine", [(0, z), (radius, z), (0, z + 0.7)], 7)
    scatter(pine, [(-1.4, 3.6, MEADOW, 1.35), (-0.3, 3.3, MEADOW, 1.6), (0.6, 2.9, MEADOW, 1.2),
                   (4.4, 2.3, HEADLAND, 0.95), (1.7, 2.4, HEADLAND, 0.8)])

    crown = [(0, 0), (0.4, 0.14), (0.52, 0.48), (0.32, 0.82), (0, 0.92)]
    tree = Shape("Cherry")
    tree.lathe("Bark", [(0.1, -0.1), (0.06, 0.7)], 5)
    for x, z, scale in ((0, 0.6, 1), (0.38, 0.5, 0.6)):
        tree.lathe("Blossom", [(r * scale, z + h * scale) for r, h in crown], 6, (x, 0), 0.04)
    scatter(tree, [(-2.2, -0.7, MEADOW, 0.75), (1.5, -1.0, 0.25, 1.0)])

    bush = Shape("Bush")
    bush.lathe("Leaf", crown[1:], 6, jitter=0.06)
    scatter(bush, [(x, y, z - 0.15 * s, s) for x, y, z, s in (
        (-3.7, 0.6, MEADOW, 0.55), (-3.3, 0.3, MEADOW, 0.35), (0.3, -0.5, MEADOW, 0.45),
        (4.3, 0.9, HEADLAND, 0.5), (1.8, 0.7, HEADLAND, 0.5), (2.2, 0.3, HEADLAND, 0.3))])

    palm = Shape("Palm")
    trunk = [ring(0.13 - 0.014 * i, 0.5 * i - 0.1, 5, (0.03 * i * i, 0)) for i in range(5)]
    for lower, upper in zip(trunk, trunk[1:]):
        palm.band("Wood", lower, upper)
    arch = [(0, 0), (0.4, 0.25), (0.85, 0.2), (1.25, -0.15)]
    for i in range(9):
        lean = Euler((0, 0.35 if i % 2 else -0.2, i * tau / 9))
        to_place = Matrix.LocRotScale((0.48, 0, 1.88), lean, None)
        for j in range(3):
            corners = [(j, 1), (j, 0), (j + 1, 0), (j + 1, 1)]
            points = [to_place @ Vector((arch[k][0], 0.56 * (u - 0.5), arch[k][1])) for k, u in corners]
            palm.face("Frond", points, uvs=[(u, k / 3) for k, u in corners])
    mesh = palm.mesh()
    place("Palm", mesh, (-5.1, 0.2, 0.1), 185, 1.1)
    place("Palm", mesh, (-4.4, -1.0, 0.1), 235, 0.75)
    place("Palm", mesh, (4.9, -0.7, 0.1), -15, 0.95)


def make_rocks():
    rock = Shape("Rock")
    rock.lathe("Stone", [(0.7, -1), (0.62, 0.05), (0.38, 0.48), (0, 0.58)], 6, jitter=0.13)
    scatter(rock, [(6.6, 1.0, -0.1, 1.5), (7.1, -0.2, -0.25, 0.95), (3.4, -1.2, 0.2, 0.8),
                   (4.0, -1.6, 0.15, 0.45), (-5.6, -3.7, -0.2, 1.15), (-4.7, -4.4, -0.2, 0.75),
                   (-6.9, 2.0, -0.2, 1.1), (-2.8, -2.1, 0.2, 0.4), (4.6, -4.2, -0.7, 0.6),
                   (-0.2, -6.3, -0.9, 0.6), (-3.2, -6.0, -0.9, 0.7)])


def make_sky():
    cloud = Shape("Cloud")
    puff = [(0, -0.3), (0.8, -0.3), (1, 0.1), (0.65, 0.6), (0, 0.78)]
    for x, scale in ((0, 0.75), (-0.8, 0.5), (0.85, 0.55), (1.4, 0.3)):
        cloud.lathe("White", [(r * scale, z * scale) for r, z in puff], 7, (x, 0))
    mesh = cloud.mesh()
    for x, y, z, turn, scale in ((-8.2, 4, 4.4, 0, 1.1), (-2.8, 6, 5.8, 170, 0.7), (8.6, 4, 3.4, 190, 0.9)):
        drifter = place("Cloud", mesh, turn=turn, scale=scale)
        animate(drifter, "location", lambda t: (x + 0.35 * sin(t + x), y, z), keys=24)

    gull = Shape("Gull")
    for side in (-1, 1):
        front, back = (side * 0.2, 0.1, 0.13), (side * 0.2, -0.06, 0.1)
        gull.face("Canvas", [(0, 0.14, 0), (0, -0.16, 0), back, front])
        gull.face("Canvas", [front, back, (side * 0.48, -0.08, 0.04)])
    mesh = gull.mesh()
    flock = place("Flock", None, (3.1, 1.6, 4.6))
    for angle, radius, z in ((-30, 2.6, 0), (150, 3.4, 0.3), (175, 2.4, 0)):
        spot = (radius * cos(radians(angle)), radius * sin(radians(angle)), z)
        bird = place("Gull", mesh, spot, angle, parent=flock)
        animate(bird, "scale", lambda t: (1, 1, 0.8 + cos(12 * t + angle)))
    animate(flock, "rotation_euler", lambda t: (0, 0, t), keys=8)


def aim(thing, target):
    thing.rotation_euler = (Vector(target) - thing.location).to_track_quat("-Z", "Y").to_euler()


def make_lights_and_camera():
    # Facet adds no ambient light to a file that has lights, so the fills cover every side.
    for name, code, share, location in (
        ("Key", "fff0d8", 1.0, (-6, -8, 8)),
        ("Fill", "b4ccff", 0.5, (9, -5, 4)),
        ("Back", "b4c4ff", 0.45, (-2, 9, 4)),
        ("Bounce", "b8dcf0", 0.22, (0, -2, -9)),
    ):
        sun = bpy.data.lights.new(name, "SUN")
        sun.color, sun.energy = linear(code).xyz, share * pi  # π shows a surface's own colour.
        aim(place(name, sun, location), (0, 0, 0))

    lens = bpy.data.cameras.new("Camera")
    lens.lens, lens.clip_start, lens.clip_end = 45, 0.1, 200
    bpy.context.scene.camera = place("Camera", lens, (0, -29, 10.5))
    aim(bpy.context.scene.camera, (0, 0, 0.75))


def main():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.name, scene.frame_start, scene.frame_end, scene.render.fps = "Island", 0, LOOP, FPS
    scene.render.resolution_x, scene.render.resolution_y = 1280, 720

    make_materials()
    make_land()
    make_sea()
    make_lighthouse()
    make_cottage()
    make_windmill()
    make_jetty()
    make_boat()
    make_plants()
    make_rocks()
    make_sky()
    make_lights_and_camera()

    one_clip = {"export_nla_strips": False} if bpy.app.version < (3, 6) else {"export_animation_mode": "ACTIVE_ACTIONS"}
    bpy.ops.export_scene.gltf(
        filepath=str(Path(__file__).resolve().with_name("island.glb")),
        export_cameras=True,
        export_lights=True,
        export_nla_strips_merged_animation_name="Day",
        export_force_sampling=False,  # A key for every frame would only make the file larger.
        **one_clip,
    )


if __name__ == "__main__":
    main()
