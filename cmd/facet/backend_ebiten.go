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
func (s *subject) withBackend(work func() error) error {
	if s.backend == facet.BackendCPU {
		return work()
	}
	ebiten.SetWindowTitle("facet")
	ebiten.SetWindowDecorated(false)
	ebiten.SetWindowSize(16, 16)
	game := &oneShotGame{work: work}
	err := runGame(game, &ebiten.RunGameOptions{InitUnfocused: true, SkipTaskbar: true})
	switch {
	case err == nil || game.started:
		return err
	case s.backendGiven:
		return fmt.Errorf("-backend kage needs a window, and -backend cpu does not: %w", err)
	}
	s.backend = facet.BackendCPU
	return work()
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

// A oneShotGame does its work in the first update, and ends.
type oneShotGame struct {
	work    func() error
	started bool
}

func (g *oneShotGame) Update() error {
	g.started = true
	return cmp.Or(g.work(), ebiten.Termination)
}

func (*oneShotGame) Draw(*ebiten.Image)         {}
func (*oneShotGame) Layout(_, _ int) (int, int) { return 16, 16 }
