//go:build !headless

// Ragdoll shows a figure that goes limp and tumbles down stairs. The space bar starts it again.
// Its skeleton is of plain nodes. The bones of a skinned model work in the same way.
package main

import (
	"log"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/physics"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

var (
	cube, sphere = facet.NewCubeMesh(), facet.NewIcosphereMesh(2)

	coral = facet.NewColor(1, 0.4, 0.35, 1)
	stone = facet.NewColor(0.8, 0.84, 0.92, 1)
)

type game struct {
	scene  *facet.Scene
	camera *facet.Camera
	world  *physics.World
	figure facet.INode
	doll   *physics.Ragdoll
}

func newGame() *game {
	g := &game{scene: facet.NewScene("Ragdoll"), camera: facet.NewCamera(640, 360)}
	g.scene.World.ClearColor = facet.NewColor(0.1, 0.12, 0.18, 1)
	g.scene.World.AmbientLight.SetEnergy(0.25)
	sun := facet.NewDirectionalLight("Sun", 1, 0.97, 0.92, 0.9)
	sun.LookAt(facet.NewVector3(0.6, -2, -1.4), facet.Vector3{Y: 1})
	sun.CastShadows = true
	g.camera.SetFieldOfView(30)
	g.camera.Move(4, 3.8, 6.5)
	g.camera.LookAt(facet.NewVector3(-0.6, 1.75, 0), facet.Vector3{Y: 1})
	g.scene.Root.AddChildren(sun, g.camera)
	g.world = physics.NewWorld(g.scene)

	g.addBox(facet.NewVector3(1, -0.2, 0), facet.NewVector3(9, 0.4, 5), facet.NewColor(0.35, 0.6, 0.65, 1))
	for i := range 8 {
		n := float32(i)
		step := g.addBox(facet.NewVector3(-1.2-0.16*n, 0.125+0.25*n, 0), facet.NewVector3(3.6-0.32*n, 0.25, 3), stone)
		physics.SetSurface(step, physics.Surface{Friction: 0.2, FrictionCombine: physics.Minimum})
	}
	g.drop()
	return g
}

// addBox adds a box that stands still, unless it is given a body.
func (g *game) addBox(centre, size facet.Vector3, color facet.Color) *facet.Model {
	box := facet.NewModel("Box", cube)
	box.Color = color
	box.MoveVec(centre)
	box.SetLocalScaleVec(size.Scale(0.5))
	box.AddChildren(facet.NewBoundingOBB("Collider", 2, 2, 2))
	g.scene.Root.AddChildren(box)
	return box
}

// drop stands a new figure on the top step, in place of the last, and shoves it.
func (g *game) drop() {
	if g.figure != nil {
		g.figure.Unparent() // Its bodies and joints go with it.
	}
	g.figure = newFigure()
	g.figure.Move(-1.8, 3.1, 0)
	g.scene.Root.AddChildren(g.figure)
	g.doll = physics.NewRagdoll(g.figure, 70)
	physics.BodyOf(g.figure.Get("Chest")).ApplyImpulse(facet.NewVector3(130, 0, 10))
}

// newFigure returns a skeleton with models on it. Its origin is at the waist, 1.1 above its feet.
func newFigure() facet.INode {
	waist := facet.NewNode("Waist")
	chest := addBone(waist, "Chest", facet.Vector3{}, 0.13)
	neck := addBone(chest, "Neck", facet.Vector3{Y: 0.42}, 0.15)
	addBone(neck, "Crown", facet.Vector3{Y: 0.3}, 0.12)
	for _, side := range []float32{-1, 1} {
		shoulder := addBone(chest, "Shoulder", facet.NewVector3(0, 0.33, 0.2*side), 0.08)
		elbow := addBone(shoulder, "Elbow", facet.NewVector3(0, -0.1, 0.3*side), 0.07)
		addBone(elbow, "Hand", facet.NewVector3(0.1, -0.1, 0.3*side), 0.06)
		hip := addBone(waist, "Hip", facet.NewVector3(0, -0.2, 0.12*side), 0.1)
		knee := addBone(hip, "Knee", facet.NewVector3(0, -0.45, 0.04*side), 0.09)
		addBone(knee, "Foot", facet.Vector3{Y: -0.45}, 0.075)
	}
	return waist
}

// addBone adds a node at an offset from its parent, and gives the parent an oval model that reaches to it.
func addBone(parent facet.INode, name string, offset facet.Vector3, radius float32) facet.INode {
	bone, limb := facet.NewNode(name), facet.NewModel("Limb", sphere)
	bone.MoveVec(offset)
	limb.Color = coral
	if offset.Magnitude() > 0 {
		limb.LookAt(offset, facet.Vector3{X: 1})
	}
	limb.SetLocalPositionVec(offset.Scale(0.5))
	limb.SetLocalScale(radius, radius, max(radius, 0.55*offset.Magnitude()))
	parent.AddChildren(bone, limb)
	return bone
}

func (g *game) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		g.drop()
	}
	g.world.Update(1.0 / 60)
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
