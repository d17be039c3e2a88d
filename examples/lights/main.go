//go:build !headless

// Lights shows a moon and a spot that cast shadows, and coloured point lights that circle.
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

func newGame() *game {
	g := &game{facet.NewScene("Lights"), facet.NewCamera(640, 360)}
	up := facet.Vector3{Y: 1}
	g.scene.World.ClearColor = facet.NewColor(0.04, 0.05, 0.09, 1)
	g.scene.World.PerPixelLighting = true // The floor has no vertices for per-vertex lighting.
	g.scene.World.AmbientLight.SetEnergy(0.012)
	g.camera.SetFieldOfView(35)
	g.camera.Move(0, 7, 11)
	g.camera.LookAt(facet.Vector3{Y: -0.6}, up)

	floor := facet.NewModel("Floor", facet.NewCylinderMesh(64, 5.5, 0.3, true))
	floor.Move(0, -0.15, 0)
	sphere := facet.NewModel("Sphere", facet.NewIcosphereMesh(3))
	sphere.Mesh().Material().Specular = 0.1
	sphere.Move(0, 1, 0)

	moon := facet.NewDirectionalLight("Moon", 0.6, 0.7, 1, 0.12)
	moon.LookAt(facet.NewVector3(-1, -1, 0.3), up)
	moon.CastShadows = true

	spot := facet.NewSpotLight("Spot", 1, 0.92, 0.75, 50)
	spot.Move(-4, 6, 1)
	spot.LookAt(facet.Vector3{X: 0.3}, up)
	spot.InnerAngle = 0.26
	spot.OuterAngle = 0.32
	spot.CastShadows = true

	ring := facet.NewNode("Ring")
	for i, tint := range []facet.Color{{R: 1, G: 0.25, B: 0.2, A: 1}, {R: 0.2, G: 1, B: 0.5, A: 1}, {R: 0.3, G: 0.5, B: 1, A: 1}} {
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / 3)
		light := newBulbLight(tint)
		light.Move(4*float32(sin), 0.9, 4*float32(cos))
		ring.AddChildren(light)
	}
	g.scene.Root.AddChildren(g.camera, floor, sphere, moon, spot, ring)
	return g
}

// newBulbLight returns a point light, with a bulb to show where it is.
func newBulbLight(tint facet.Color) facet.INode {
	light := facet.NewPointLight("Point light", tint.R, tint.G, tint.B, 0.8)
	light.SetRange(5) // Models further away do not pay for it.
	bulb := facet.NewModel("Bulb", facet.NewIcosphereMesh(1))
	bulb.Color = tint
	bulb.Shadeless = true
	bulb.SetLocalScale(0.12, 0.12, 0.12)
	bulb.SetRenderMask(facet.RenderMaskAll) // Without RenderMaskShadowCast.
	light.AddChildren(bulb)
	return light
}

func (g *game) Update() error {
	g.scene.Get("Ring").Rotate(0, 1, 0, math.Pi/180)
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
