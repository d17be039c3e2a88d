"""Builds, rigs and animates the woodcutter and the fox, and writes cast.glb. Both face −Y.

Every bone points up, so a pose's angles mean the same for all: degrees about the figure's left
(X, which bows a spine and swings a leg back), about the vertical (Y), and about its front (Z).
"""

from math import cos, radians, sin, tau

import bpy
from mathutils import Vector

from kit import FPS, Shape, add, ball, begin, export

SIDES = ((".L", 1), (".R", -1))


class Figure(Shape):
    """A shape whose faces belong to the bone that was last added."""

    def __init__(self, name):
        super().__init__(name + " skin")
        self.rig_name, self.bones, self.owners = name, {}, []

    def bone(self, name, parent, head):
        self.bones[name], self.current = (parent, Vector(head)), name

    def face(self, slot, points, paint=None, uvs=None):
        super().face(slot, points, paint, uvs)
        self.owners += [self.current] * len(points)

    def rig(self):
        rig = add(bpy.data.armatures.new(self.rig_name))
        bpy.context.view_layer.objects.active = rig
        bpy.ops.object.mode_set(mode="EDIT")
        for name, (parent, head) in self.bones.items():
            bone = rig.data.edit_bones.new(name)
            bone.head, bone.tail = head, head + Vector((0, 0, 0.1))
            bone.parent = rig.data.edit_bones.get(parent)
        bpy.ops.object.mode_set(mode="OBJECT")

        skin = add(self.mesh(), parent=rig)
        skin.modifiers.new("Rig", "ARMATURE").object = rig
        groups = {name: skin.vertex_groups.new(name=name) for name in self.bones}
        for vertex, owner in zip(skin.data.vertices, self.owners):
            # Near its joint a vertex also follows the bone above, so that the joint bends.
            parent, head = self.bones[owner]
            shared = max(0.5 - 2.5 * (vertex.co - head).length, 0) if parent else 0
            groups[owner].add([vertex.index], 1 - shared, "REPLACE")
            if shared:
                groups[parent].add([vertex.index], shared, "REPLACE")
        return rig


def clip(rig, name, keys):
    """Adds a clip from (seconds, pose) pairs. A pose maps bones to angles, and "lift" to a height."""
    data = rig.animation_data_create()
    data.action = bpy.data.actions.new(name)
    for seconds, pose in keys:
        for bone in rig.pose.bones:
            bone.rotation_mode = "XYZ"
            bone.rotation_euler = [radians(angle) for angle in pose.get(bone.name, (0, 0, 0))]
            bone.location.y = 0 if bone.parent else pose.get("lift", 0)
            for path in ("rotation_euler", "location"):
                bone.keyframe_insert(path, frame=round(seconds * FPS))
    track = data.nla_tracks.new()
    track.name = name
    track.strips.new(name, 0, data.action)
    data.action = None


def cycle(rig, name, frames, pose):
    """Adds a loop of pose(phase), as phase goes from 0 to 2π."""
    clip(rig, name, [(frame / FPS, pose(tau * frame / frames)) for frame in range(frames + 1)])


def woodcutter():
    man = Figure("Woodcutter")
    man.bone("Hips", "", (0, 0, 0.72))
    man.box("Denim", (0, 0, 0.72), (0.5, 0.34, 0.2))
    man.box("Ink", (0, 0, 0.83), (0.54, 0.38, 0.07))
    man.bone("Spine", "Hips", (0, 0, 0.85))
    for row in range(3):
        for column in range(3):
            slot, width = "Check" if (row + column) % 2 else "Red", 0.18 + 0.015 * row
            man.box(slot, ((column - 1) * width, 0, 0.93 + 0.16 * row), (width, 0.37 + 0.02 * row, 0.16))
    man.bone("Head", "Spine", (0, 0, 1.33))
    man.box("Skin", (0, -0.01, 1.53), (0.38, 0.36, 0.36))
    man.box("Skin", (0, -0.22, 1.52), (0.08, 0.09, 0.09))
    man.box("Beard", (0, -0.12, 1.36), (0.41, 0.26, 0.24))
    man.box("Beard", (0, 0.11, 1.55), (0.41, 0.18, 0.26))
    for _, side in SIDES:
        man.box("Ink", (side * 0.09, -0.19, 1.59), (0.05, 0.02, 0.06))
    man.lathe("Gold", [(0, 1.65), (0.28, 1.65), (0.28, 1.74), (0.25, 1.74), (0.19, 1.87), (0, 1.92)])
    ball(man, "White", (0, 0, 1.96), 0.07, 5)
    for suffix, side in SIDES:
        x = side * 0.4
        man.bone("Arm" + suffix, "Spine", (x, 0, 1.25))
        man.box("Red", (x, 0, 1.15), (0.19, 0.21, 0.34))
        man.bone("Forearm" + suffix, "Arm" + suffix, (x, 0, 1))
        man.box("Check", (x, 0, 0.98), (0.2, 0.22, 0.08))
        man.box("Skin", (x, 0, 0.87), (0.14, 0.15, 0.2))
        man.bone("Hand" + suffix, "Forearm" + suffix, (x, 0, 0.72))
        man.box("Skin", (x, 0, 0.72), (0.17, 0.18, 0.16))
        x = side * 0.14
        man.bone("Thigh" + suffix, "Hips", (x, 0, 0.68))
        man.box("Denim", (x, 0, 0.52), (0.22, 0.26, 0.34))
        man.bone("Shin" + suffix, "Thigh" + suffix, (x, 0, 0.36))
        man.box("Denim", (x, 0, 0.27), (0.2, 0.23, 0.24))
        man.box("Bark", (x, -0.05, 0.08), (0.22, 0.36, 0.16))
    return man.rig()


def idle(t):
    return {"lift": 0.01 * sin(t) - 0.01, "Spine": (2 * sin(t), 0, 0), "Head": (0, 12 * sin(t), 0),
            "Arm.L": (0, 0, 8 + 2 * sin(t)), "Forearm.L": (-12, 0, 0), "Arm.R": (0, 0, -8), "Forearm.R": (-35, 0, 0)}


def walk(t):
    pose = {"lift": -0.05 * cos(2 * t + 3) - 0.02, "Spine": (10, 10 * sin(t), 0), "Head": (-6, -8 * sin(t), 0)}
    for suffix, side in SIDES:
        swing = side * sin(t)
        pose["Thigh" + suffix] = (45 * swing - 10, 0, 0)
        pose["Shin" + suffix] = (38 - 35 * side * cos(t + 0.5), 0, 0)
        pose["Arm" + suffix] = (-38 * swing, 0, side * 8)
        pose["Forearm" + suffix] = (-55, 0, 0)
    return pose


def swing(twist, raised, wrist):
    """A pose of the chop, which comes down at a slant from over the right shoulder."""
    return {"lift": -0.06, "Hips": (0, twist / 3, 0), "Spine": (8 + twist / 4, twist, 0), "Head": (0, -twist, 0),
            "Arm.R": (-raised, 0, 55), "Forearm.R": (-15, 0, 0), "Hand.R": (wrist, 0, 0),
            "Arm.L": (-70, -45 + twist / 2, 0), "Forearm.L": (-25, 0, 0),
            "Thigh.L": (-30, 0, 8), "Shin.L": (25, 0, 0), "Thigh.R": (12, 0, -8), "Shin.R": (18, 0, 0)}


def cheer(t):
    pose = {"lift": 0.3 * sin(t / 2), "Head": (-15, 0, 0)}
    for suffix, side in SIDES:
        pose["Arm" + suffix] = (0, 0, side * (125 + 25 * sin(t / 2)))
        pose["Shin" + suffix] = (45 * sin(t / 2), 0, 0)
    return pose


def fox():
    animal = Figure("Fox")
    animal.bone("Body", "", (0, 0, 0.4))
    animal.box("Fur", (0, 0, 0.42), (0.26, 0.66, 0.25))
    animal.box("White", (0, -0.26, 0.38), (0.2, 0.2, 0.22))
    animal.bone("Skull", "Body", (0, -0.3, 0.52))
    animal.box("Fur", (0, -0.42, 0.6), (0.3, 0.24, 0.22))
    animal.box("White", (0, -0.58, 0.55), (0.13, 0.16, 0.09))
    animal.box("Ink", (0, -0.66, 0.58), (0.06, 0.04, 0.05))
    for _, side in SIDES:
        animal.box("Ink", (side * 0.08, -0.54, 0.64), (0.04, 0.02, 0.04))
        animal.lathe("Ink", [(0.075, 0.7), (0, 0.88)], 4, (side * 0.09, -0.38))
    animal.bone("Tail", "Body", (0, 0.3, 0.48))
    animal.box("Fur", (0, 0.5, 0.54), (0.18, 0.42, 0.18), (0.3, 0, 0))
    animal.box("White", (0, 0.76, 0.62), (0.13, 0.15, 0.13), (0.3, 0, 0))
    for suffix, side in SIDES:
        for leg, y in (("Fore", -0.23), ("Hind", 0.24)):
            animal.bone(leg + suffix, "Body", (side * 0.09, y, 0.34))
            animal.box("Fur", (side * 0.09, y, 0.25), (0.075, 0.1, 0.2))
            animal.box("Ink", (side * 0.09, y, 0.08), (0.065, 0.08, 0.16))
    return animal.rig()


def sniff(t):
    return {"Skull": (15 - 20 * cos(t), 20 * sin(t), 0), "Tail": (10, 25 * sin(3 * t), 0)}


def trot(t):
    pose = {"lift": 0.025 * cos(2 * t), "Tail": (8 * sin(2 * t), 10 * sin(t), 0)}
    for suffix, side in SIDES:
        pose["Fore" + suffix], pose["Hind" + suffix] = (45 * side * sin(t), 0, 0), (-45 * side * sin(t), 0, 0)
    return pose


def main():
    begin("Cast")
    man = woodcutter()
    cycle(man, "Idle", 60, idle)
    cycle(man, "Walk", 16, walk)
    cycle(man, "Cheer", 15, cheer)
    ready, wound, struck = swing(-10, 90, 20), swing(-50, 160, 10), swing(22, 55, 75)
    clip(man, "Chop", [(0, ready), (0.13, wound), (0.2, struck), (0.27, struck), (0.4, ready)])
    animal = fox()
    cycle(animal, "Sniff", 48, sniff)
    cycle(animal, "Trot", 10, trot)
    export("cast.glb")
