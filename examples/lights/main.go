//go:build !headless

// Lights shows a moon and a spot that cast shadows, and coloured lamps that circle.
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
	g.scene.World.PerPixelLighting = true // The floor has no vertices for a lamp to light.
	g.scene.World.AmbientLight.SetEnergy(0.012)
	g.camera.SetFieldOfView(35)
	g.camera.Move(0, 7, 11)
	g.camera.LookAt(facet.Vector3{Y: -0.6}, up)

	floor := facet.NewModel("Floor", facet.NewCylinderMesh(64, 5.5, 0.3, true))
	floor.Move(0, -0.15, 0)
	ball := facet.NewModel("Ball", facet.NewIcosphereMesh(3))
	ball.Mesh().Material().Specular = 0.1
	ball.Move(0, 1, 0)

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
		lamp := newLamp(tint)
		lamp.Move(4*float32(sin), 0.9, 4*float32(cos))
		ring.AddChildren(lamp)
	}
	g.scene.Root.AddChildren(g.camera, floor, ball, moon, spot, ring)
	return g
}

// newLamp returns a point light, with a bulb to show where it is.
func newLamp(tint facet.Color) facet.INode {
	lamp := facet.NewPointLight("Lamp", tint.R, tint.G, tint.B, 0.8)
	lamp.SetRange(5) // Models further away do not pay for it.
	bulb := facet.NewModel("Bulb", facet.NewIcosphereMesh(1))
	bulb.Color = tint
	bulb.Shadeless = true
	bulb.SetLocalScale(0.12, 0.12, 0.12)
	bulb.SetRenderMask(facet.RenderMaskAll) // Without RenderMaskShadowCast.
	lamp.AddChildren(bulb)
	return lamp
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
