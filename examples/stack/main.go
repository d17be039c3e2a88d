//go:build !headless

// Stack shows rigid bodies: a pyramid of crates. A click or the space bar throws a ball at it.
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
	woods = []facet.Color{facet.NewColor(1, 0.75, 0.35, 1), facet.NewColor(0.8, 0.55, 0.25, 1)}
)

type game struct {
	scene  *facet.Scene
	camera *facet.Camera
	world  *physics.World
	crates []*physics.Body // From the bottom up.
	ball   *facet.Model
}

func newGame() *game {
	g := &game{scene: facet.NewScene("Stack"), camera: facet.NewCamera(640, 360)}
	g.scene.World.ClearColor = facet.NewColor(0.1, 0.12, 0.18, 1)
	g.scene.World.AmbientLight.SetEnergy(0.25)
	sun := facet.NewDirectionalLight("Sun", 1, 0.97, 0.92, 0.9)
	sun.LookAt(facet.NewVector3(-0.7, -2, -1.4), facet.Vector3{Y: 1})
	sun.CastShadows = true
	g.camera.SetFieldOfView(30)
	g.camera.Move(-7, 5, 11)
	g.camera.LookAt(facet.NewVector3(0, 1.7, 0), facet.Vector3{Y: 1})
	g.scene.Root.AddChildren(sun, g.camera)
	g.world = physics.NewWorld(g.scene)

	g.addBox(facet.NewVector3(0, -0.2, -3), facet.NewVector3(14, 0.4, 14), facet.NewColor(0.35, 0.6, 0.65, 1))
	const rows, size, spacing = 5, 0.8, 0.9
	for row := range rows {
		for i := range rows - row {
			centre := facet.NewVector3(spacing*(float32(i)-float32(rows-row-1)/2), size*(float32(row)+0.5), 0)
			crate := g.addBox(centre, facet.NewVector3(size, size, size), woods[row%2])
			g.crates = append(g.crates, physics.NewBody(crate, physics.Dynamic)) // It weighs 51 kg, by its volume.
		}
	}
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

// throw throws a new ball, in place of the last.
func (g *game) throw() {
	if g.ball != nil {
		g.ball.Unparent() // Its body goes with it.
	}
	g.ball = facet.NewModel("Ball", sphere)
	g.ball.Color = coral
	g.ball.SetLocalScale(0.5, 0.5, 0.5)
	g.ball.Move(-4, 1, 5)
	g.ball.AddChildren(facet.NewBoundingSphere("Collider", 1))
	g.scene.Root.AddChildren(g.ball)
	physics.SetSurface(g.ball, physics.Surface{Friction: 0.6, Restitution: 0.4})
	body := physics.NewBody(g.ball, physics.Dynamic)
	body.SetMass(150)
	body.SetVelocity(facet.NewVector3(10, 3, -12))
}

func (g *game) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) || inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		g.throw()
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
