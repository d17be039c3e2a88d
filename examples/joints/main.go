//go:build !headless

// Joints shows a door on a sprung hinge, a paddle on a motor and a chain. The space bar pushes the door
// and the chain.
package main

import (
	"log"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/physics"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

var (
	cube = facet.NewCubeMesh()

	coral = facet.NewColor(1, 0.4, 0.35, 1)
	gold  = facet.NewColor(1, 0.8, 0.2, 1)
	stone = facet.NewColor(0.8, 0.84, 0.92, 1)

	hook = facet.NewVector3(3, 3.2, 0)
)

type game struct {
	scene                *facet.Scene
	camera               *facet.Camera
	world                *physics.World
	door, paddle, weight *physics.Body
}

func newGame() *game {
	g := &game{scene: facet.NewScene("Joints"), camera: facet.NewCamera(640, 360)}
	g.scene.World.ClearColor = facet.NewColor(0.1, 0.12, 0.18, 1)
	g.scene.World.AmbientLight.SetEnergy(0.25)
	sun := facet.NewDirectionalLight("Sun", 1, 0.97, 0.92, 0.9)
	sun.LookAt(facet.NewVector3(0.6, -2, -1.4), facet.Vector3{Y: 1})
	sun.CastShadows = true
	g.camera.SetFieldOfView(30)
	g.camera.Move(-2, 4.5, 11)
	g.camera.LookAt(facet.NewVector3(0, 1.4, 0), facet.Vector3{Y: 1})
	g.scene.Root.AddChildren(sun, g.camera)
	g.world = physics.NewWorld(g.scene)
	g.addBox(facet.NewVector3(0, -0.2, 0), facet.NewVector3(10, 0.4, 4), facet.NewColor(0.35, 0.6, 0.65, 1))

	// A hinge's angle is AngularX, whichever way it points. A drive with stiffness is a spring, which shuts the door.
	post := g.addBox(facet.NewVector3(-4.1, 1.2, 0), facet.NewVector3(0.2, 2.4, 0.2), stone)
	door := g.addBox(facet.NewVector3(-3.3, 1.2, 0), facet.NewVector3(1.4, 2.2, 0.1), coral)
	g.door = physics.NewBody(door, physics.Dynamic)
	hinge := physics.NewHingeJoint(post, door, facet.NewVector3(-4, 1.2, 0), facet.Vector3{Y: 1})
	hinge.SetLimit(physics.Limit{Axes: physics.AngularX, Min: -1.5, Max: 1.5})
	hinge.SetDrive(physics.Drive{Axis: physics.AngularX, Stiffness: 120, Damping: 60})

	// A drive with a velocity is a motor.
	mast := g.addBox(facet.NewVector3(-0.7, 0.9, -0.2), facet.NewVector3(0.2, 1.8, 0.2), stone)
	paddle := g.addBox(facet.NewVector3(-0.7, 1.7, 0), facet.NewVector3(2.4, 0.3, 0.1), gold)
	g.paddle = physics.NewBody(paddle, physics.Dynamic)
	motor := physics.NewHingeJoint(mast, paddle, paddle.WorldPosition(), facet.Vector3{Z: 1})
	motor.SetDrive(physics.Drive{Axis: physics.AngularX, Velocity: 2, Damping: 1000, MaxForce: 200})

	// Each link of the chain hangs from the last by a ball joint.
	last := g.addBox(hook.Add(facet.Vector3{Y: 0.1}), facet.NewVector3(0.8, 0.2, 0.8), stone)
	const links, length = 7, 0.3
	for i := range links + 1 {
		size, color, mass := facet.NewVector3(0.1, length-0.04, 0.1), stone, float32(2)
		if i == links {
			size, color, mass = facet.NewVector3(0.5, 0.5, 0.5), coral, 10
		}
		pivot := hook.Sub(facet.Vector3{Y: length * float32(i)})
		link := g.addBox(pivot.Sub(facet.Vector3{Y: size.Y/2 + 0.02}), size, color)
		physics.NewBody(link, physics.Dynamic).SetMass(mass)
		physics.NewBallJoint(last, link, pivot)
		last = link
	}
	g.weight = physics.BodyOf(last)
	g.push()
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

func (g *game) push() {
	g.door.ApplyImpulse(facet.Vector3{Z: 130})
	g.weight.ApplyImpulse(facet.Vector3{X: -45})
}

func (g *game) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		g.push()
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
