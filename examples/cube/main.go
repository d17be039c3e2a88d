//go:build !headless

// Cube is a first program: one cube, turning. A scene with no lights gets a studio light.
package main

import (
	"log"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
)

type game struct {
	scene  *facet.Scene
	camera *facet.Camera
}

func newGame() *game {
	scene := facet.NewScene("Scene")
	cube := facet.NewModel("Cube", facet.NewCubeMesh())
	camera := facet.NewCamera(640, 360)
	cube.Color = facet.NewColor(1, 0.55, 0.2, 1)
	camera.Move(0, 0, 4.5) // It looks along −Z.
	scene.Root.AddChildren(cube, camera)
	return &game{scene, camera}
}

func (g *game) Update() error              { g.scene.Get("Cube").Rotate(1, 1.5, 0, 0.01); return nil }
func (g *game) Layout(int, int) (int, int) { return g.camera.Size() }

func (g *game) Draw(screen *ebiten.Image) {
	g.camera.ClearWithColor(facet.NewColor(0.1, 0.12, 0.18, 1))
	g.camera.RenderScene(g.scene)
	screen.DrawImage(g.camera.ColorTexture(), nil)
}

func main() {
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
