//go:build !headless

// Transparency shows what each mode makes of one texture, whose alpha falls from its middle to its rim.
package main

import (
	"image"
	"image/color"
	"log"
	"math"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
)

var panes = []struct {
	name  string
	mode  facet.TransparencyMode
	color facet.Color
}{
	{"Opaque", facet.TransparencyModeOpaque, facet.NewColor(1, 0.42, 0.4, 1)},
	{"AlphaClip", facet.TransparencyModeAlphaClip, facet.NewColor(1, 0.8, 0.3, 1)},
	{"Dithered", facet.TransparencyModeDithered, facet.NewColor(0.35, 0.9, 0.6, 1)},
	{"Transparent", facet.TransparencyModeTransparent, facet.NewColor(0.4, 0.7, 1, 1)},
}

type game struct {
	scene  *facet.Scene
	camera *facet.Camera
	beam   *facet.Model
}

func newGame() *game {
	g := &game{facet.NewScene("Transparency"), facet.NewCamera(640, 360), facet.NewModel("Beam", facet.NewCubeMesh())}
	g.scene.World.ClearColor = facet.NewColor(0.1, 0.12, 0.18, 1)
	g.camera.SetFieldOfView(29)
	g.camera.Move(0, 2.5, 10)
	g.camera.LookAt(facet.Vector3{}, facet.Vector3{Y: 1})
	g.beam.SetLocalScale(5, 0.2, 0.2)
	g.beam.Move(0, 0, -0.5)
	floor := facet.NewGridline("Floor", 40, 1)
	floor.Color = facet.NewColor(0.22, 0.26, 0.36, 1)
	floor.Move(0, -1.1, 0)
	g.scene.Root.AddChildren(g.camera, g.beam, floor)

	texture := facet.NewTexture(softDisc())
	for i, p := range panes {
		pane := facet.NewModel(p.name, facet.NewQuadMesh(2, 2))
		pane.Move(2.2*float32(i)-3.3, 0, 0)
		material := pane.Mesh().Material()
		material.Texture = texture
		material.Color = p.color
		material.Shadeless = true
		material.TransparencyMode = p.mode
		g.scene.Root.AddChildren(pane)
	}
	return g
}

// softDisc returns a white picture, whose alpha is 1 − r² at r radii from its middle.
func softDisc() image.Image {
	disc := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	for y := range 256 {
		for x := range 256 {
			r := math.Hypot(float64(x)-127.5, float64(y)-127.5) / 128
			disc.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255 * max(1-r*r, 0))})
		}
	}
	return disc
}

func (g *game) Update() error {
	g.beam.Rotate(1, 0, 0, 0.02)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.camera.Clear()
	g.camera.RenderScene(g.scene)
	screen.DrawImage(g.camera.ColorTexture(), nil)
	for _, p := range panes {
		at := g.camera.WorldToScreenPixels(g.scene.Get(p.name).WorldPosition())
		ebitenutil.DebugPrintAt(screen, p.name, int(at.X)-3*len(p.name), int(at.Y)+80)
	}
}

func (g *game) Layout(int, int) (int, int) { return g.camera.Size() }

func main() {
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
