//go:build !headless

// Command crossing draws triangles that pass through each other, which no sorting can get right.
// It shows whether a browser's WebGL gives Facet a depth test for every pixel:
//
//	go run ./examples/web ./examples/web/crossing
package main

import (
	"fmt"
	"log"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
)

const size = 256

type game struct {
	scene  *facet.Scene
	camera *facet.Camera
	frames int
}

func (g *game) Update() error { return nil }

func (g *game) Draw(screen *ebiten.Image) {
	g.camera.Clear()
	g.camera.RenderScene(g.scene)
	screen.DrawImage(g.camera.ColorTexture(), nil)
	// By the third frame, one that follows a clear has reached the screen.
	g.frames++
	if g.frames == 3 {
		fmt.Println("drawn; through Kage:", g.camera.Backend() == facet.BackendKage)
	}
}

func (g *game) Layout(int, int) (int, int) { return size, size }

// triangle returns a triangle on the plane z = −3 + slope·x − gap, with an unlit colour.
func triangle(color facet.Color, slope, gap float32, corners ...[2]float32) *facet.Model {
	material := facet.NewMaterial("flat")
	material.Color = color
	material.Shadeless = true
	mesh := facet.NewMesh("triangle")
	for _, c := range corners {
		mesh.AddVertices(facet.NewVertex(c[0], c[1], -3+slope*c[0]-gap, 0, 0))
	}
	mesh.AddMeshPart(material, 0, 1, 2)
	return facet.NewModel("triangle", mesh)
}

func main() {
	upright := [][2]float32{{-2, -1}, {2, -1}, {0, 2}}
	inverted := [][2]float32{{-1, 1}, {0, -1}, {1, 1}}
	scene := facet.NewScene("crossing")
	scene.Root.AddChildren(
		triangle(facet.NewColor(1, 0, 0, 1), -0.25, 0, upright...),
		triangle(facet.NewColor(0, 1, 0, 1), 0.25, 0, upright...),
		// This one is last, and a mere 0.1% behind the red one.
		triangle(facet.NewColor(0, 0, 1, 1), -0.25, 0.003, inverted...),
	)
	camera := facet.NewCamera(size, size)
	camera.SetFieldOfView(90)
	if err := ebiten.RunGame(&game{scene: scene, camera: camera}); err != nil {
		log.Fatal(err)
	}
}
