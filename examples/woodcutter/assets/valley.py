"""Builds the valley and its props, and writes valley.glb. Z is up, and the valley runs along Y."""

from math import cos, hypot, pi, sin, tau

import bpy
from mathutils import Vector, noise

from kit import Shape, add, apple, axe, ball, begin, export, log, material, welded
from island import aim, linear, ring, rng

WATER = -0.3
LAKE = Vector((13.5, 7))
TERRACE, TERRACE_RADIUS, TERRACE_TOP = Vector((-1.5, 7.5)), 5.2, 1.5
STEPS = 6


def ramp(value, start, end):
    t = min(max((value - start) / (end - start), 0), 1)
    return t * t * (3 - 2 * t)


def swell(x, y, size):
    return noise.noise((x / size, y / size, 0.5))


def from_lake(x, y):
    """Returns 0 in the middle of the lake, and about 1 on its shore."""
    return hypot((x - LAKE.x) / 8.5, (y - LAKE.y) / 13) + 0.15 * swell(x, y, 7)


def height(x, y):
    sides = 24 * ramp(abs(x - 4), 20, 95) + 6 * ramp(y, 30, 110)
    hills = (1 + swell(x, y, 16)) * ramp(hypot(x, y), 12, 35) + 8 * (1 + swell(x, y, 90)) * ramp(hypot(x, y), 50, 200)
    shore = ramp(from_lake(x, y), 0.7, 1.15)
    return (sides + hills) * shore - 0.85 * (1 - shore)


def ground_colour(x, y, z):
    grass = linear("5b9e45").lerp(linear("a3c957"), ramp(swell(x, y, 6) + rng.uniform(-0.15, 0.15), -0.5, 0.6))
    trail = (1 - ramp(abs(x + 1.5 - 1.5 * sin(y / 5)), 0.5, 2)) * ramp(y, -24, -14) * (y < 3)
    earth = grass.lerp(linear("d2ab72"), trail).lerp(linear("e8d29c"), 1 - ramp(z, -0.2, -0.02))
    return earth.lerp(linear("3c8a96"), 1 - ramp(z, -0.85, -0.3))


def sheet(name, slot, xs, ys, corner):
    """Returns a grid of triangles. corner(x, y) gives a height and a colour."""
    spots = [(x, y, *corner(x, y)) for x in xs for y in ys]
    faces = []
    for i in range(len(xs) - 1):
        for j in range(len(ys) - 1):
            a, b = i * len(ys) + j, (i + 1) * len(ys) + j
            c, d = b + 1, a + 1
            faces += ((a, b, c), (a, c, d)) if (i + j) % 2 else ((a, b, d), (b, c, d))
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([spot[:3] for spot in spots], [], faces)
    mesh.materials.append(bpy.data.materials[slot])
    layer = mesh.color_attributes.new("Colour", "BYTE_COLOR", "POINT")
    layer.data.foreach_set("color", [part for spot in spots for part in spot[3]])
    mesh.color_attributes.active_color, mesh.color_attributes.render_color_index = layer, 0
    return mesh


def make_ground():
    material("Ground", painted=True)
    # Fine where the game starts, and ever coarser out to a cliff that nobody can climb.
    half = [1.5 * i + 0.32 * max(i - 13, 0) ** 2.55 for i in range(34)]
    lines = [-x for x in half[:0:-1]] + half

    def corner(x, y):
        z = height(x, y) + (200 if max(abs(x), abs(y)) == half[-1] else 0)
        return z, ground_colour(x, y, z)

    add(sheet("Ground", "Ground", lines, lines, corner), facet_bounds="triangles", facet_shadows=False)
    add("Clearing", (-1, 2, 0), clearing=11.5)
    add("Clearing", (-1.5, -11, 0), clearing=6.5)
    add("Start", (-1.5, -7, 0))
    add("Den", (3, -3, 0))
    for x, y in ((-5.6, -2.4), (-8.2, 0.6), (-10.6, 3.6)):  # A row, to show that one tree fells the next.
        add("Seedling", (x, y, 0), seedling=True)


def make_lake():
    material("Water", painted=True, blend="BLEND")

    def corner(x, y):
        return 0, linear("2a96e0", 0.82).lerp(linear("9fe6f5", 0.55), ramp(from_lake(x, y), 0.55, 1))

    xs, ys = ([centre + 1.25 * i for i in range(-n, n + 1)] for centre, n in zip(LAKE, (8, 12)))
    add(sheet("Lake", "Water", xs, ys, corner), (0, 0, WATER))

    jetty = Shape("Jetty")
    for i in range(10):
        jetty.box("Wood", (0.5 * i, 0, 0.1), (0.45, 1.6 + rng.uniform(0, 0.15), 0.1))
    for x in (1.5, 4.4):
        for y in (-0.85, 0.85):
            jetty.lathe("Bark", [(0.1, -1), (0.1, 0.5), (0, 0.52)], 5, (x, y))
    add(jetty, (6, 1.5, 0), 15, facet_bounds="triangles")


def make_terrace():
    terrace = Shape("Terrace")
    foot, waist, brow = (ring(TERRACE_RADIUS + out, z, 18, jitter=jitter, turn=turn) for out, z, jitter, turn in (
        (0.5, -0.3, 0.2, 0), (0.2, 0.7, 0.2, 0.5), (0, TERRACE_TOP - 0.15, 0.05, 1)))
    terrace.band("Stone", foot, waist, split=True)
    terrace.band("Stone", waist, brow, split=True)
    # Many rings, since the lantern's light is worked out at vertices.
    lawn = [ring(TERRACE_RADIUS * share, TERRACE_TOP, 18, turn=1) for share in (0.97, 0.8, 0.6, 0.4, 0.2)]
    for outer, inner in zip([brow] + lawn, lawn):
        terrace.band("Moss", outer, inner)
    terrace.fan("Moss", lawn[-1], (0, 0, TERRACE_TOP))
    add(terrace, (*TERRACE, 0), facet_bounds="triangles")

    stairs = Shape("Stairs")
    for i in range(STEPS):
        top, depth = (TERRACE_TOP + 0.02) * (i + 1) / STEPS, 1.4 if i == STEPS - 1 else 0.5
        stairs.box("Flag", (0, 0.5 * i + depth / 2, top / 2 - 0.1), (2.6, depth, top + 0.2))
        for x in (-1.5, 1.5):
            stairs.box("Stone", (x, 0.5 * i + 0.25, top / 2), (0.4, 0.5, top + 0.45))
    add(stairs, (TERRACE.x, TERRACE.y - TERRACE_RADIUS - 3.2, 0), facet_bounds="triangles")


def make_camp():
    glow = material("Glow", "ffd98a")
    glow["Emission" if bpy.app.version < (4, 0) else "Emission Color"].default_value = linear("ffc866")
    glow["Emission Strength"].default_value = 1
    camp = add("Camp", (*TERRACE, TERRACE_TOP))

    cabin = Shape("Cabin")
    for i in range(6):
        cabin.box("Bark" if i % 2 else "Wood", (0, 0, 0.2 + 0.4 * i), (4 + 0.12 * (i % 2), 3.12 - 0.12 * (i % 2), 0.4))
    cabin.box("Wood", (0, 0, 2.4), (2.5, 2.96, 2.5), (0, pi / 4, 0))
    for side in (-1, 1):
        cabin.box("Red", (side * 1.15, 0, 3.2), (3.4, 3.7 + 0.01 * side, 0.18), (0, side * pi / 4.2, 0))
        cabin.box("Glow", (side * 1.25, -1.55, 1.3), (0.6, 0.1, 0.65))
        cabin.box("White", (side * 1.25, -1.6, 0.92), (0.8, 0.2, 0.1))
    cabin.box("Teal", (0, -1.55, 0.95), (0.95, 0.14, 1.9))
    cabin.box("Stone", (1.1, 0.6, 3.7), (0.55, 0.55, 1.6))
    house = add(cabin, (-0.6, 2, 0), 12, parent=camp, facet_bounds="triangles")
    add("Chimney", (1.1, 0.6, 4.5), parent=house)

    post = Shape("Post")
    post.box("Bark", (0, 0, 1.4), (0.18, 0.18, 2.8))
    lantern = Shape("Lantern")
    lantern.box("Bark", (0.3, 0, 0.55), (1, 0.12, 0.12))
    lantern.lathe("Glow", [(0, -0.25), (0.17, -0.25), (0.26, 0.2)], 4)
    lantern.lathe("Slate", [(0, 0.2), (0.36, 0.2), (0, 0.5)], 4)
    lamp = bpy.data.lights.new("Flame", "POINT")
    lamp.color, lamp.energy = linear("ffa850").xyz, 420
    lamp.use_custom_distance, lamp.cutoff_distance = True, 9
    pole = add(post, (2.1, -3.7, 0), parent=camp, facet_bounds="box")
    add(lamp, parent=add(lantern, (-0.7, 0, 2.1), parent=pole))

    add(trunk("Block", 0.42, 0.55), (0, -1.9, 0), parent=camp, facet_bounds="box")
    add(axe(), (0, -1.9, 1.2), scale=1.5, parent=camp)
    firewood = welded(log())
    for row in range(3):
        for i in range(4 - row):
            spot = (2.2 + 0.42 * i + 0.21 * row, 0.9, 0.2 + 0.36 * row)
            add(firewood, spot, scale=1.3, parent=camp).rotation_euler.x = pi / 2


def make_rocks():
    rock = Shape("Rock")
    rock.lathe("Stone", [(0.8, -0.6), (0.7, 0.25), (0.4, 0.7), (0, 0.8)], 6, jitter=0.13)
    mesh = welded(rock)
    for x, y, scale in ((2.6, 1.2, 1.1), (1.6, 0.2, 0.5), (5.6, 8, 1.2), (8.5, -4.2, 1), (9.8, -4.6, 0.55),
                        (15, 9, 1.9), (16.6, 8, 1), (20, -1, 1.5), (11, 18, 1.6), (-6, -9, 0.8)):
        add(mesh, (x, y, height(x, y)), rng.uniform(0, 360), scale, facet_bounds="triangles", clearing=scale + 0.6)


def trunk(name, radius, top):
    shape = Shape(name)
    shape.lathe("Bark", [(radius * 1.3, -0.5), (radius, top)], 7)
    shape.lathe("Pith", [(radius, top), (0, top + 0.01)], 7)
    return shape


def pine(name, sides, tiers):
    shape = Shape(name)
    shape.lathe("Bark", [(0.36, -0.5), (0.18, 2.6)], sides - 1)
    for radius, z, top in tiers:
        shape.lathe("Pine", [(0, z + 0.2), (radius, z), (0, top)], sides)
    return shape


def apple_tree(name, boughs, apples):
    shape = Shape(name)
    shape.lathe("Bark", [(0.36, -0.5), (0.2, 3)], 6)
    for *centre, radius in boughs:
        ball(shape, "Amber", centre, radius, 7, 0.1)
    for i in range(apples):
        angle, z = i * tau / apples, (3.2, 4, 4.6)[i % 3]
        ball(shape, "Red", (1.48 * cos(angle), 1.48 * sin(angle), z), 0.2, 4)
    return shape


def make_props():
    """The game takes these out of the scene, and instances them."""
    props = add("Props", (0, 0, -20))
    solid = Shape("Trunk")
    solid.box("Bark", (0, 0, 2), (0.6, 0.6, 5))
    solid = welded(solid)
    crown = (0, 0, 3.9, 1.6)
    for name, near, far in (
        ("Pine", pine("Near pine", 7, ((1.55, 2, 4.2), (1.2, 3.2, 5.3), (0.8, 4.4, 6.4))), pine("Far pine", 5, ((1.6, 2, 6.4),))),
        ("Apple tree", apple_tree("Near apple tree", (crown, (0.9, 0.3, 3, 0.9), (-0.6, -0.4, 5, 0.8)), 9),
         apple_tree("Far apple tree", (crown,), 0)),
    ):
        tree = add(name, parent=props)
        add(near, parent=tree, facet_lod=0.16)
        add(far, parent=tree, facet_lod=0)
        add(solid, parent=tree, facet_bounds="capsule", facet_hidden=True)
    add(trunk("Stump", 0.33, 0.22), parent=props, facet_bounds="box")

    firewood = add(bpy.data.meshes["Log"], parent=props)
    firewood.name = "Wood"
    add(apple(), parent=props)
    for name, slot, size in (("Chip", "Pith", (0.16, 0.04, 0.09)), ("Needle", "Leaf", (0.2, 0.02, 0.12))):
        bit = Shape(name)
        bit.box(slot, (0, 0, 0), size)
        add(bit, parent=props)
    puff = Shape("Puff")
    ball(puff, "White", (0, 0, 0), 0.3)
    add(puff, parent=props)

    for name, bloom in (("Tuft", None), ("Daisy", "White"), ("Poppy", "Red")):
        plant = Shape(name)
        for x, y, z in ((0, 0, 0.36), (0.1, 0.05, 0.25), (-0.08, 0.07, 0.28)):
            plant.fan("Leaf", ring(0.045, -0.03, 3, (x, y)), (2 * x, 2 * y, z))
        if bloom:
            plant.lathe(bloom, [(0, 0.3), (0.09, 0.38), (0, 0.39)], 5)
        add(plant, parent=props, facet_shadows=False)

    material("Chalk", "fff6d0", 0.7, blend="BLEND")
    arrow = Shape("Arrow")
    for y in (-1.2, -2.2, -3.2, -4.2):
        for x in (-0.4, 0.4):
            arm = [(0, y, 0.1), (x, y + 0.35, 0.1), (x, y + 0.05, 0.1), (0, y - 0.3, 0.1)]
            arrow.face("Chalk", arm if x < 0 else arm[::-1])
    add(arrow, parent=props)


def make_sun():
    sun = bpy.data.lights.new("Sun", "SUN")
    sun.color, sun.energy = linear("ffdcae").xyz, 1.15 * pi
    aim(add(sun, (9, -6, 8.5), facet_shadows=True), (0, 0, 0))


def main():
    begin("Valley")
    make_ground()
    make_lake()
    make_terrace()
    make_camp()
    make_rocks()
    make_props()
    make_sun()
    export("valley.glb")
