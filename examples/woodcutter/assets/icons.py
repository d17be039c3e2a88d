"""Renders the display's icons, each to a PNG of its name."""

from math import pi

import bpy

from kit import HERE, Shape, add, apple, begin, log, welded
from island import aim

SIZE = 64


def wood():
    mesh = welded(log())
    for x, z in ((-0.17, -0.12), (0.17, -0.12), (0, 0.17)):
        add(mesh, (x, 0, z)).rotation_euler.x = pi / 2


def clock():
    shape = Shape("Clock")
    shape.lathe("Gold", [(0, -0.07), (0.42, -0.07), (0.42, 0.07), (0.34, 0.07)], 16)
    shape.lathe("White", [(0.34, 0.07), (0, 0.06)], 16)
    shape.box("Gold", (0, 0.46, 0), (0.16, 0.12, 0.1))
    shape.box("Ink", (0, 0.12, 0.08), (0.06, 0.3, 0.02))
    shape.box("Red", (0.1, 0, 0.09), (0.24, 0.06, 0.02))
    add(shape, (0, 0, -0.03)).rotation_euler = (pi / 2, 0, 0.3)


def render(name, model):
    begin(name)
    model()
    scene = bpy.context.scene
    lens = bpy.data.cameras.new("Camera")
    lens.type, lens.ortho_scale = "ORTHO", 1.08
    scene.camera = add(lens, (2, -4, 1.3))
    aim(scene.camera, (0, 0, 0))
    sun = bpy.data.lights.new("Sun", "SUN")
    sun.energy = 2.2
    aim(add(sun, (2, -3, 4)), (0, 0, 0))
    scene.world = bpy.data.worlds.new("World")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.7, 0.7, 0.7, 1)

    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 64, False
    scene.render.resolution_x = scene.render.resolution_y = SIZE
    scene.render.film_transparent, scene.render.dither_intensity = True, 0
    scene.view_settings.view_transform = "Standard"
    for setting in dir(scene.render):
        if setting.startswith("use_stamp"):  # Or the file would hold the date, and where it was made.
            setattr(scene.render, setting, False)
    scene.render.filepath = str(HERE / f"{name}.png")
    bpy.ops.render.render(write_still=True)


def main():
    render("wood", wood)
    render("apple", lambda: add(apple(), (0, 0, -0.1), scale=2.1))
    render("clock", clock)
