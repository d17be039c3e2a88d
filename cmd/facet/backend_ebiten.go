//go:build !headless

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet"
)

// withBackend runs work where it can draw and read pixels back: for Kage, inside Ebitengine's loop.
// If that cannot start, the CPU back end takes over, unless the flags asked for Kage.
func (s *subject) withBackend(frames int, work frameFunc) error {
	if s.backend == facet.BackendCPU {
		return work.repeat(frames)
	}
	ebiten.SetWindowTitle("facet")
	ebiten.SetWindowDecorated(false)
	ebiten.SetWindowSize(16, 16)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	game := &workingGame{work: work, frames: frames}
	err := runGame(game, &ebiten.RunGameOptions{InitUnfocused: true, SkipTaskbar: true})
	switch {
	case err == nil || game.done > 0:
		return err
	case s.backendGiven:
		return fmt.Errorf("-backend kage needs a window, and -backend cpu does not: %w", err)
	}
	s.backend = facet.BackendCPU
	return work.repeat(frames)
}

// runGame runs a game in a window. Where that is X11's, Ebitengine has no other kind: under Wayland it
// needs XWayland, and with no display at all it would take over the console's framebuffer.
func runGame(game ebiten.Game, options *ebiten.RunGameOptions) error {
	usesX11 := slices.Contains([]string{"linux", "freebsd", "netbsd"}, runtime.GOOS)
	if usesX11 && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display: DISPLAY is not set")
	}
	return ebiten.RunGameWithOptions(game, options)
}

// A workingGame does its work in a few updates, and then ends.
type workingGame struct {
	work         frameFunc
	frames, done int
}

func (g *workingGame) Update() error {
	const framesPerUpdate = 100 // Ebitengine keeps a copy of every upload until its own frame ends.
	for range framesPerUpdate {
		g.done++
		if err := g.work(g.done - 1); err != nil || g.done == g.frames {
			return cmp.Or(err, ebiten.Termination)
		}
	}
	return nil
}

func (*workingGame) Draw(*ebiten.Image)         {}
func (*workingGame) Layout(_, _ int) (int, int) { return 16, 16 }
