//go:build !headless

// Inside2d puts a 3D view in a 2D game: a camera's picture is an image, to draw like any sprite.
package main

import (
	"image/color"
	"log"
	"math"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/assets"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

var (
	sky      = color.RGBA{255, 214, 165, 255}
	sun      = color.RGBA{255, 150, 100, 255}
	farWave  = color.RGBA{90, 175, 195, 255}
	midWave  = color.RGBA{50, 135, 175, 255}
	nearWave = color.RGBA{35, 95, 150, 255}
)

type game struct {
	scene   *facet.Scene
	camera  *facet.Camera
	boat    facet.INode
	seconds float64
}

func newGame() (*game, error) {
	library, err := facet.LoadGLTFFileSystem(assets.FS, "island.glb", nil)
	if err != nil {
		return nil, err
	}
	g := &game{scene: facet.NewScene("Sprite"), camera: facet.NewCamera(280, 280), boat: library.FindNode("Boat").Clone()}
	g.boat.ClearLocalTransform()
	g.camera.SetFieldOfView(30)
	g.camera.SetAntialiasing(true)
	g.camera.Move(0, 2, 5)
	g.camera.LookAt(facet.Vector3{Y: 1}, facet.Vector3{Y: 1})
	g.scene.Root.AddChildren(g.boat, g.camera)
	return g, nil
}

func (g *game) Update() error {
	g.seconds += 1.0 / 60
	g.boat.SetLocalRotation(facet.NewMatrix4Rotate(0, 1, 0, float32(0.6*math.Sin(g.seconds))))
	g.boat.Rotate(0, 0, 1, float32(0.08*math.Sin(2*g.seconds)))
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(sky)
	vector.FillCircle(screen, 430, 170, 110, sun, true)
	g.drawWaves(screen, 225, 8, farWave)

	g.camera.Clear() // To transparent, so the 2D game shows all round the boat.
	g.camera.RenderScene(g.scene)
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(math.Mod(400+40*g.seconds, 920)-280, 30)
	screen.DrawImage(g.camera.ColorTexture(), &options)

	g.drawWaves(screen, 280, -16, midWave)
	g.drawWaves(screen, 320, 30, nearWave)
}

// drawWaves draws water from a height down, whose crests drift by so many pixels a second.
func (g *game) drawWaves(screen *ebiten.Image, top float32, speed float64, water color.Color) {
	vector.FillRect(screen, 0, top, 640, 360-top, water, false)
	for x := float32(math.Mod(speed*g.seconds, 40)) - 40; x < 680; x += 40 {
		vector.FillCircle(screen, x, top+22, 30, water, false)
	}
}

func (g *game) Layout(int, int) (int, int) { return 640, 360 }

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
