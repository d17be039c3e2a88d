//go:build !headless

package main

import (
	"cmp"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet"
)

// withBackend runs work where it can draw and read pixels back: for Kage, inside Ebitengine's loop.
func (s *subject) withBackend(work func() error) error {
	if s.backend == facet.BackendCPU {
		return work()
	}
	ebiten.SetWindowTitle("facet")
	ebiten.SetWindowDecorated(false)
	ebiten.SetWindowSize(16, 16)
	return ebiten.RunGameWithOptions(errand(work), &ebiten.RunGameOptions{InitUnfocused: true, SkipTaskbar: true})
}

// An errand is a game that ends after one update.
type errand func() error

func (e errand) Update() error            { return cmp.Or(e(), ebiten.Termination) }
func (errand) Draw(*ebiten.Image)         {}
func (errand) Layout(_, _ int) (int, int) { return 16, 16 }
