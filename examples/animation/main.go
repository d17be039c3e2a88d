//go:build !headless

// Animation shows clips, a cross-fade and a layer. The left robot walks, the middle one walks and waves,
// and the right one fades between walking and jumping. Clips from a glTF file play in the same way.
package main

import (
	"log"
	"math"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
)

type game struct {
	scene      *facet.Scene
	camera     *facet.Camera
	robots     [3]facet.INode
	walk, jump *facet.Animation
	ticks      int
}

var paints = [3]facet.Color{{R: 1, G: 0.45, B: 0.35, A: 1}, {R: 1, G: 0.8, B: 0.3, A: 1}, {R: 0.3, G: 0.75, B: 0.8, A: 1}}

func newGame() *game {
	g := &game{scene: facet.NewScene("Animation"), camera: facet.NewCamera(640, 360)}
	g.scene.World.ClearColor = facet.NewColor(0.1, 0.12, 0.18, 1)
	g.camera.SetFieldOfView(30)
	g.camera.Move(0, 3, 10)
	g.camera.LookAt(facet.Vector3{Y: 1.6}, facet.Vector3{Y: 1})
	floor := facet.NewGridline("Floor", 40, 1)
	floor.Color = facet.NewColor(0.22, 0.26, 0.36, 1)
	g.scene.Root.AddChildren(g.camera, floor)

	forward := facet.Vector3{X: 1}
	side := facet.Vector3{Z: 1}
	g.walk = facet.NewAnimation("Walk")
	g.jump = facet.NewAnimation("Jump")
	swing(g.walk, "LeftLeg", forward, 0.6, -0.6)
	swing(g.walk, "RightLeg", forward, -0.6, 0.6)
	swing(g.walk, "LeftArm", forward, -0.8, 0.8)
	swing(g.walk, "RightArm", forward, 0.8, -0.8)
	swing(g.jump, "LeftArm", side, 0.2, 2.2)
	swing(g.jump, "RightArm", side, -0.2, -2.2)
	g.jump.AddPositionTrack("Hips", facet.InterpolationLinear, []float32{0, 0.5, 1}, []facet.Vector3{{Y: 1}, {Y: 1.7}, {Y: 1}})
	wave := facet.NewAnimation("Wave")
	swing(wave, "RightArm", side, -1.9, -2.7)

	for i, paint := range paints {
		g.robots[i] = newRobot(paint)
		g.robots[i].Move(2.9*float32(i-1), 0, 0)
		g.robots[i].Rotate(0, 1, 0, math.Pi/6)
		g.robots[i].AnimationPlayer().PlayAnim(g.walk)
		g.scene.Root.AddChildren(g.robots[i])
	}
	g.robots[1].AnimationPlayer().AddLayer(g.robots[1].FindNode("RightArm")).PlayAnim(wave)
	g.robots[2].AnimationPlayer().BlendTime = 0.3
	return g
}

// swing has a clip turn a joint about an axis, from one angle to another and back, in a second.
func swing(clip *facet.Animation, joint string, axis facet.Vector3, from, to float32) {
	a := facet.NewQuaternionFromAxisAngle(axis, from)
	b := facet.NewQuaternionFromAxisAngle(axis, to)
	clip.AddRotationTrack(joint, facet.InterpolationLinear, []float32{0, 0.5, 1}, []facet.Quaternion{a, b, a})
}

func newRobot(paint facet.Color) facet.INode {
	cube := facet.NewCubeMesh()
	steel := facet.NewColor(0.85, 0.88, 0.95, 1)
	dark := facet.NewColor(0.1, 0.15, 0.25, 1)
	// part adds a joint, and a box whose middle is so far above it.
	part := func(parent facet.INode, name string, joint, halfSize facet.Vector3, above float32, color facet.Color) facet.INode {
		node := facet.NewNode(name)
		box := facet.NewModel("Box", cube)
		node.MoveVec(joint)
		box.Move(0, above, 0)
		box.SetLocalScaleVec(halfSize)
		box.Color = color
		node.AddChildren(box)
		parent.AddChildren(node)
		return node
	}
	robot := facet.NewNode("Robot")
	limb := facet.NewVector3(0.15, 0.5, 0.15)
	hips := part(robot, "Hips", facet.Vector3{Y: 1}, facet.NewVector3(0.45, 0.55, 0.3), 0.55, paint)
	head := part(hips, "Head", facet.Vector3{Y: 1.5}, facet.NewVector3(0.38, 0.33, 0.33), 0, paint)
	part(head, "Visor", facet.Vector3{Z: 0.3}, facet.NewVector3(0.28, 0.09, 0.06), 0.05, dark)
	part(hips, "LeftArm", facet.Vector3{X: 0.62, Y: 1}, limb, -0.4, steel)
	part(hips, "RightArm", facet.Vector3{X: -0.62, Y: 1}, limb, -0.4, steel)
	part(hips, "LeftLeg", facet.Vector3{X: 0.24}, limb, -0.5, steel)
	part(hips, "RightLeg", facet.Vector3{X: -0.24}, limb, -0.5, steel)
	return robot
}

func (g *game) Update() error {
	clip := g.walk
	if g.ticks/120%2 == 1 {
		clip = g.jump
	}
	g.ticks++
	g.robots[2].AnimationPlayer().PlayAnim(clip) // A clip that is already playing plays on.
	for _, robot := range g.robots {
		robot.AnimationPlayer().Update(1.0 / 60)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.camera.Clear()
	g.camera.RenderScene(g.scene)
	screen.DrawImage(g.camera.ColorTexture(), nil)
}

func (g *game) Layout(int, int) (int, int) { return g.camera.Size() }

func main() {
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
