//go:build !headless

// Text writes on surfaces in the world: a title with an outline, and a screen that types.
package main

import (
	"image"
	"log"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font/inconsolata"
)

const story = "Day 12. The lamp is lit and the sea is calm.\n\nNo ships yet."

var (
	gold     = facet.NewColor(1, 0.8, 0.3, 1)
	phosphor = facet.NewColor(0.45, 1, 0.65, 1)
	glass    = facet.NewColor(0.04, 0.17, 0.14, 1)
)

type game struct {
	scene  *facet.Scene
	camera *facet.Camera
	diary  *facet.Text
	ticks  int
}

func newGame() (*game, error) {
	g := &game{scene: facet.NewScene("Text"), camera: facet.NewCamera(640, 360)}
	g.scene.World.ClearColor = facet.NewColor(0.1, 0.12, 0.18, 1)
	g.camera.SetFieldOfView(30)
	g.camera.SetAntialiasing(true)
	g.camera.Move(-3, 1.5, 7.5)
	g.camera.LookAt(facet.Vector3{Y: 0.35}, facet.Vector3{Y: 1})
	casing := facet.NewModel("Casing", facet.NewCubeMesh())
	casing.Color = facet.NewColor(0.9, 0.85, 0.75, 1)
	casing.SetLocalScale(2.2, 1.2, 0.5)
	casing.Move(0, 0, -0.52)
	screen := newBoard("Screen", 4, 2)
	banner := newBoard("Banner", 4, 0.8)
	banner.Move(0, 1.65, 0)
	g.scene.Root.AddChildren(g.camera, casing, screen, banner)

	title, err := facet.NewText(banner, banner.Mesh().MeshParts[0], 110)
	if err != nil {
		return nil, err
	}
	style := title.Style()
	// Any font.Face serves.
	style.Font = inconsolata.Bold8x16
	style.FGColor = gold
	style.AlignmentHorizontal = facet.TextAlignCenter
	style.AlignmentVertical = facet.TextAlignCenter
	style.OutlineThickness = 1
	style.OutlineColor = facet.NewColor(0.6, 0.2, 0.15, 1)
	style.ShadowOffset = image.Pt(1, 1)
	title.SetStyle(style)
	title.SetText("KEEPER'S LOG")

	if g.diary, err = facet.NewText(screen, screen.Mesh().MeshParts[0], 160); err != nil {
		return nil, err
	}
	style = g.diary.Style()
	style.FGColor = phosphor
	style.BGColor = glass
	style.Cursor = "_"
	style.MarginLeft = 8
	style.MarginRight = 8
	style.MarginTop = 8
	g.diary.SetStyle(style)
	g.diary.SetText(story)
	g.diary.SetTypewriterOn(true)
	return g, nil
}

// newBoard returns an unlit rectangle that faces +Z. Each has a mesh of its own, and so a text of its own.
func newBoard(name string, width, height float32) *facet.Model {
	board := facet.NewModel(name, facet.NewQuadMesh(width, height))
	board.Shadeless = true
	return board
}

func (g *game) Update() error {
	g.ticks++
	g.diary.SetTypewriterIndex(g.ticks % 360 / 4) // 15 characters a second, and again after six.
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
