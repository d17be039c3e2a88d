//go:build !headless

// Particles shows a camp fire: flames with additive blending, and sparks that come in bursts.
package main

import (
	"image"
	"image/color"
	"log"
	"math"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
)

type game struct {
	scene          *facet.Scene
	camera         *facet.Camera
	flames, sparks *facet.ParticleSystem
}

func newGame() *game {
	glow := newGlow()
	g := &game{facet.NewScene("Particles"), facet.NewCamera(640, 360), newFlames(glow), newSparks(glow)}
	g.scene.World.ClearColor = facet.NewColor(0.05, 0.06, 0.11, 1)
	g.scene.World.PerPixelLighting = true
	g.camera.SetFieldOfView(35)
	g.camera.Move(0, 2.6, 6.5)
	g.camera.LookAt(facet.Vector3{Y: 1.1}, facet.Vector3{Y: 1})
	light := facet.NewPointLight("Firelight", 1, 0.65, 0.35, 2.5)
	light.Move(0, 1.2, 0.3)
	ground := facet.NewModel("Ground", facet.NewCylinderMesh(48, 2.6, 0.01, true))
	ground.Color = facet.NewColor(0.5, 0.5, 0.5, 1)
	g.scene.Root.AddChildren(g.camera, light, ground, g.flames, g.sparks)

	for i := range 3 {
		wood := facet.NewModel("Log", facet.NewCylinderMesh(8, 0.13, 2, true))
		wood.Color = facet.NewColor(0.4, 0.25, 0.17, 1)
		wood.Move(0, 0.13, 0)
		wood.Rotate(0, 1, 0, 0.3+float32(i)*math.Pi/3)
		wood.Rotate(0, 0, 1, math.Pi/2)
		g.scene.Root.AddChildren(wood)
	}
	g.flames.Update(2) // It starts already burning.
	return g
}

func newFlames(glow *facet.Model) *facet.ParticleSystem {
	flames := facet.NewParticleSystem("Flames", glow)
	s := &flames.Settings
	s.SpawnRate.Set(0.008, 0.012)
	s.Lifetime.Set(0.7, 1.2)
	s.SpawnOffset.Set(facet.NewVector3(-0.45, 0.3, -0.45), facet.NewVector3(0.45, 0.4, 0.45))
	s.Velocity.Set(facet.NewVector3(-0.1, 1, -0.1), facet.NewVector3(0.1, 2, 0.1))
	s.Scale.SetRanges(0.45, 0.45)
	s.ScaleAdd.SetRanges(-0.3, -0.3)
	s.ColorCurve.Add(facet.NewColor(1, 0.7, 0.25, 0), 0)
	s.ColorCurve.Add(facet.NewColor(1, 0.45, 0.12, 0.55), 0.15)
	s.ColorCurve.Add(facet.NewColor(1, 0.1, 0.05, 0.15), 1)
	s.MovementFunction = func(p *facet.Particle) { // They draw together as they rise.
		p.Position.X *= 1 - 0.7*p.Age
		p.Position.Z *= 1 - 0.7*p.Age
	}
	return flames
}

func newSparks(glow *facet.Model) *facet.ParticleSystem {
	sparks := facet.NewParticleSystem("Sparks", glow)
	gravity := facet.Vector3{Y: -4}
	sparks.Move(0, 0.4, 0)
	s := &sparks.Settings
	s.SpawnRate.Set(0.3, 0.5)
	s.SpawnCount.Set(30, 50)
	s.Lifetime.Set(0.8, 1.3)
	s.Velocity.Set(facet.NewVector3(-2, 2.5, -2), facet.NewVector3(2, 4.5, 2))
	s.VelocityAdd.Set(gravity, gravity)
	s.Scale.SetRanges(0.07, 0.07)
	s.ColorCurve.Add(facet.NewColor(1, 0.95, 0.6, 1), 0)
	s.ColorCurve.Add(facet.NewColor(1, 0.5, 0.1, 0.7), 1)
	return sparks
}

// newGlow returns what every particle looks like: a soft spot of light that faces the camera.
func newGlow() *facet.Model {
	spot := image.NewGray(image.Rect(0, 0, 32, 32))
	for y := range 32 {
		for x := range 32 {
			spot.SetGray(x, y, color.Gray{uint8(255 * max(1-math.Hypot(float64(x)-15.5, float64(y)-15.5)/16, 0))})
		}
	}
	mesh := facet.NewQuadMesh(2, 2)
	material := mesh.Material()
	material.Texture = facet.NewTexture(spot)
	material.TextureFilterMode = facet.FilterLinear
	material.Shadeless = true
	material.CompositeMode = facet.CompositeModeAdditive
	material.BillboardMode = facet.BillboardModeAll
	return facet.NewModel("Glow", mesh)
}

func (g *game) Update() error {
	g.flames.Update(1.0 / 60)
	g.sparks.Update(1.0 / 60)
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
