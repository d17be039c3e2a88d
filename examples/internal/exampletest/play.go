//go:build !headless

package exampletest

import (
	"image"
	"testing"

	"github.com/facet3d/facet/internal/gametest"
	"github.com/hajimehoshi/ebiten/v2"
)

// Main is a TestMain.
func Main(m *testing.M) { gametest.Main(m) }

// Play runs a game for so many more ticks, and returns its picture. Like a game on a slow machine, it
// draws only some of them.
func Play(t *testing.T, game ebiten.Game, ticks int) Picture {
	t.Helper()
	screen := ebiten.NewImage(game.Layout(640, 360))
	defer screen.Deallocate()
	for tick := range ticks {
		if tick%60 == 0 {
			game.Draw(screen)
			gametest.NextFrame()
		}
		if err := game.Update(); err != nil {
			t.Fatal(err)
		}
	}
	screen.Clear()
	game.Draw(screen)
	pixels := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(pixels.Pix)
	return Picture{t, pixels}
}
