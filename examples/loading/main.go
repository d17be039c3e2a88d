//go:build !headless

// Loading shows a scene from Blender, with its own camera, lights and animation.
package main

import (
	"log"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/assets"
	"github.com/hajimehoshi/ebiten/v2"
)

type game struct {
	scene  *facet.Scene
	camera *facet.Camera
}

func newGame() (*game, error) {
	// Any fs.FS serves, such as your own embed.FS. LoadGLTFFile reads from the disk instead.
	library, err := facet.LoadGLTFFileSystem(assets.FS, "island.glb", nil)
	if err != nil {
		return nil, err
	}
	scene := library.ExportedScene.Clone() // The library's stays as it was, for a restart.
	scene.World.Sky = facet.Sky{
		Zenith:  facet.NewColor(0.3, 0.55, 0.9, 1),
		Horizon: facet.NewColor(0.4, 0.66, 0.95, 1),
		Ground:  facet.NewColor(0.82, 0.92, 1, 1),
	}

	// Nodes have the names that they had in Blender, and an assertion gives their kind.
	scene.FindNode("Key").(*facet.DirectionalLight).CastShadows = true
	camera := scene.FindNode("Camera").(*facet.Camera)
	return &game{scene, camera}, scene.Root.AnimationPlayer().Play("Day")
}

func (g *game) Update() error {
	g.scene.Root.AnimationPlayer().Update(1.0 / 60)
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
	if err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
