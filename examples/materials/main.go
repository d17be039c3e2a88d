//go:build !headless

// Materials shows metal, plastic, varnish and glass under physically based shading, lit by a sky and a sun.
package main

import (
	"log"
	"math"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
)

type game struct {
	scene  *facet.Scene
	camera *facet.Camera
}

var (
	gold   = facet.NewColorFromLinear(1, 0.71, 0.29, 1)
	cobalt = facet.NewColor(0.15, 0.3, 0.85, 1)
	cherry = facet.NewColor(0.7, 0.05, 0.1, 1)
	mint   = facet.NewColor(0.6, 1, 0.75, 1)
)

func newGame() *game {
	g := &game{facet.NewScene("Materials"), facet.NewCamera(640, 360)}
	up := facet.Vector3{Y: 1}
	g.camera.SetFieldOfView(28)
	g.camera.SetAntialiasing(true)
	g.camera.Move(0, 5.5, 14)
	g.camera.LookAt(facet.Vector3{Y: 0.5}, up)

	world := g.scene.World
	world.PBR, world.ToneMapper = true, facet.ToneMapperNeutral
	// For a photograph: facet.LoadEnvironmentFile("garden.hdr")
	world.Environment = facet.NewSkyEnvironment(facet.Sky{
		Zenith: facet.NewColor(0.3, 0.45, 0.75, 1), Horizon: facet.NewColor(0.9, 0.88, 0.85, 1), Ground: facet.NewColor(0.15, 0.13, 0.12, 1),
	})
	world.Environment.Background = true

	sun := facet.NewDirectionalLight("Sun", 1, 0.95, 0.85, 0.9)
	sun.LookAt(facet.NewVector3(1, -1.3, -0.7), up)
	sun.CastShadows = true
	orbit := facet.NewNode("Orbit")
	orbit.AddChildren(sun)

	floor := facet.NewModel("Floor", facet.NewCylinderMesh(64, 6.2, 0.3, true))
	floor.Color = facet.NewColor(0.55, 0.55, 0.55, 1)
	floor.Move(0, -0.15, 0)
	g.scene.Root.AddChildren(g.camera, orbit, floor)

	for i := range 4 {
		metal := g.addBall("Gold", gold, -3.6+2.4*float32(i), -2.2)
		metal.Metallic, metal.Roughness = 1, 0.1+0.25*float32(i)
	}
	g.addBall("Plastic", cobalt, -2.5, 2).Roughness = 0.35
	paint := g.addBall("Paint", cherry, 0, 2)
	paint.Metallic, paint.Roughness, paint.Clearcoat = 0.8, 0.6, 1
	glass := g.addBall("Glass", mint, 2.5, 2)
	glass.Transmission, glass.Roughness = 1, 0.1
	return g
}

// addBall stands a ball on the floor, and returns its material.
func (g *game) addBall(name string, color facet.Color, x, z float32) *facet.Material {
	ball := facet.NewModel(name, facet.NewIcosphereMesh(3))
	ball.Move(x, 1, z)
	g.scene.Root.AddChildren(ball)
	material := ball.Mesh().Material()
	material.Color = color
	return material
}

func (g *game) Update() error {
	g.scene.Get("Orbit").Rotate(0, 1, 0, math.Pi/360)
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
