//go:build !headless

// Effects shows bloom, an outline, FXAA, and a Kage function of its own that inks the creases of the scene.
package main

import (
	"log"
	"math"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
)

// ink darkens a pixel whose normal or depth differs from its neighbour's.
const ink = `
var Strength float

func CustomEffect(pixel vec2) vec4 {
	beside := pixel + 1
	crease := distance(NormalAt(pixel), NormalAt(beside))
	gap := abs(DepthAt(pixel)-DepthAt(beside)) / DepthAt(pixel)
	color := ColorAt(pixel)
	return vec4(color.rgb*(1-Strength*step(0.5, crease+10*gap)), color.a)
}`

var amber = facet.NewColor(1, 0.75, 0.1, 1)

type game struct {
	scene  *facet.Scene
	camera *facet.Camera
}

func newGame() (*game, error) {
	g := &game{newScene(), facet.NewCamera(640, 360)}
	g.camera.SetFieldOfView(30)
	g.camera.Move(0, 6, 11)
	g.camera.LookAt(facet.Vector3{Y: 0.4}, facet.Vector3{Y: 1})
	g.scene.Root.AddChildren(g.camera)

	inked, err := facet.NewShaderEffect([]byte(ink))
	if err != nil {
		return nil, err
	}
	inked.SetUniform("Strength", 0.8)
	outline := facet.NewOutline(amber, g.scene.Get("Ring/Chosen"))
	outline.Width, outline.ThroughWalls = 3, true
	g.camera.Effects = []facet.Effect{inked, outline, facet.FXAA{}, facet.NewBloom()}
	return g, nil
}

// newScene returns a ring of crates around an orb that is brighter than white.
func newScene() *facet.Scene {
	scene := facet.NewScene("Effects")
	scene.World.ClearColor = facet.NewColor(0.04, 0.05, 0.09, 1)
	scene.World.PerPixelLighting = true
	scene.World.AmbientLight.SetEnergy(0.04)

	floor := facet.NewModel("Floor", facet.NewCylinderMesh(64, 5, 0.3, true))
	floor.Color = facet.NewColor(0.6, 0.6, 0.7, 1)
	floor.Move(0, -0.15, 0)
	orb := facet.NewModel("Orb", facet.NewIcosphereMesh(3))
	orb.Mesh().Material().Emissive = facet.NewColorFromLinear(0.6, 2.5, 5, 1)
	orb.SetLocalScale(0.6, 0.6, 0.6)
	orb.Move(0, 2, 0)
	orb.AddChildren(facet.NewPointLight("Glow", 0.6, 0.85, 1, 4))

	ring := facet.NewNode("Ring")
	for i, name := range []string{"Crate", "Chosen", "Crate", "Crate", "Crate"} {
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / 5)
		crate := facet.NewModel(name, facet.NewCubeMesh())
		crate.SetLocalScale(0.55, 0.55, 0.55)
		crate.Move(3.3*float32(sin), 0.55, 3.3*float32(cos))
		ring.AddChildren(crate)
	}
	scene.Root.AddChildren(floor, orb, ring)
	return scene
}

func (g *game) Update() error {
	g.scene.Get("Ring").Rotate(0, 1, 0, math.Pi/360)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.camera.Clear()
	g.camera.RenderScene(g.scene)
	screen.DrawImage(g.camera.ColorTexture(), nil)
}

func (g *game) Layout(int, int) (int, int) { return g.camera.Size() }

func main() {
	g, err := newGame()
	if err == nil {
		err = ebiten.RunGame(g)
	}
	if err != nil {
		log.Fatal(err)
	}
}
