//go:build !headless

// Composite shows materials that add to, multiply and clear what is behind them.
package main

import (
	"image/color"
	"log"
	"math"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

var boards = []struct {
	name  string
	mode  facet.CompositeMode
	color facet.Color
	discs [3]facet.Color
}{
	{"Additive", facet.CompositeModeAdditive, facet.Color{A: 1},
		[3]facet.Color{{R: 1, A: 1}, {G: 1, A: 1}, {B: 1, A: 1}}},
	{"Multiply", facet.CompositeModeMultiply, facet.NewColor(1, 1, 1, 1),
		[3]facet.Color{{G: 1, B: 1, A: 1}, {R: 1, B: 1, A: 1}, {R: 1, G: 1, A: 1}}},
	{"Clear", facet.CompositeModeClear, facet.NewColor(0.25, 0.45, 0.8, 1),
		[3]facet.Color{{A: 1}, {A: 1}, {A: 1}}}, // Only alpha counts.
}

type game struct {
	scene  *facet.Scene
	camera *facet.Camera
}

func newGame() *game {
	g := &game{facet.NewScene("Composite"), facet.NewCamera(640, 360)}
	g.scene.World.ClearColor = facet.NewColor(0.17, 0.2, 0.28, 1)
	g.scene.World.LightingOn = false
	g.camera.SetFieldOfView(35)
	g.camera.Move(-1.1, 0.8, 6.3)
	g.camera.LookAt(facet.Vector3{X: -0.17, Y: -0.1}, facet.Vector3{Y: 1})
	g.scene.Root.AddChildren(g.camera)

	for i, b := range boards {
		board := facet.NewModel(b.name, facet.NewPlaneMesh(2, 2))
		board.Color = b.color
		board.Rotate(1, 0, 0, math.Pi/2)
		board.Move(2.2*float32(i-1), 0, 0)

		wheel := facet.NewNode("Wheel")
		mesh := facet.NewCylinderMesh(48, 0.55, 0.01, true)
		mesh.Material().CompositeMode = b.mode
		for j, tint := range b.discs {
			disc := facet.NewModel("Disc", mesh)
			disc.Color = tint
			sin, cos := math.Sincos(float64(j) * 2 * math.Pi / 3)
			disc.Move(0.33*float32(cos), 0.1, 0.33*float32(sin))
			wheel.AddChildren(disc)
		}
		board.AddChildren(wheel)
		g.scene.Root.AddChildren(board)
	}
	return g
}

func (g *game) Update() error {
	for _, b := range boards {
		g.scene.Get(b.name).Get("Wheel").Rotate(0, 1, 0, math.Pi/180)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	// These 2D stripes show only where the 3D picture has been cleared.
	screen.Fill(color.RGBA{255, 204, 102, 255})
	for y := float32(0); y < 360; y += 16 {
		vector.FillRect(screen, 0, y, 640, 8, color.RGBA{255, 102, 102, 255}, false)
	}

	g.camera.Clear()
	g.camera.RenderScene(g.scene)
	screen.DrawImage(g.camera.ColorTexture(), nil)
	for _, b := range boards {
		at := g.camera.WorldToScreenPixels(g.scene.Get(b.name).WorldPosition().Add(facet.Vector3{Y: -1.15}))
		ebitenutil.DebugPrintAt(screen, b.name, int(at.X)-3*len(b.name), int(at.Y))
	}
}

func (g *game) Layout(int, int) (int, int) { return g.camera.Size() }

func main() {
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
