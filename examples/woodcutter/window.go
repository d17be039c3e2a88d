//go:build !headless

package main

import (
	"slices"

	"github.com/facet3d/facet"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// A window gives a game the keyboard, and shows its picture.
type window struct{ game *game }

func playInWindow(backend facet.Backend) error {
	g, err := newGame(treeCount, backend)
	if err != nil {
		return err
	}
	ebiten.SetWindowTitle("Woodcutter")
	ebiten.SetWindowSize(g.view.camera.Size())
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ticksPerSecond)
	return ebiten.RunGame(&window{g})
}

func (w *window) Update() (err error) {
	if w.game.over() && inpututil.IsKeyJustPressed(ebiten.KeyEnter) {
		old := w.game.view.camera
		old.Release()
		w.game, err = newGame(treeCount, old.Backend())
		return err
	}
	w.game.update(input{
		right:   held(ebiten.KeyD) - held(ebiten.KeyA),
		forward: held(ebiten.KeyW, ebiten.KeyUp) - held(ebiten.KeyS, ebiten.KeyDown),
		turn:    held(ebiten.KeyQ, ebiten.KeyLeft) - held(ebiten.KeyE, ebiten.KeyRight),
		chop:    ebiten.IsKeyPressed(ebiten.KeySpace),
	})
	return nil
}

// held returns 1 if any of the keys is down, and otherwise 0.
func held(keys ...ebiten.Key) float32 {
	if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
		return 1
	}
	return 0
}

func (w *window) Draw(screen *ebiten.Image) {
	w.game.render()
	screen.DrawImage(w.game.view.camera.ColorTexture(), nil)
}

func (w *window) Layout(int, int) (int, int) { return w.game.view.camera.Size() }
