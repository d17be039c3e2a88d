//go:build !headless

package gametest

import (
	"fmt"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// frames carries requests to end a frame from the tests to the game.
var frames = make(chan chan struct{})

// Main is a TestMain.
func Main(m *testing.M) {
	g := &game{tests: m, status: make(chan int)}
	ebiten.SetWindowSize(16, 16)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(g.result)
}

// NextFrame lets Ebitengine end the frame, which is when it moves images between atlases and
// recycles its buffers, and returns inside the next one.
func NextFrame() {
	resume := make(chan struct{})
	frames <- resume
	<-resume
}

// A game holds each Update open while the tests run beside it.
type game struct {
	tests  *testing.M
	resume chan struct{} // Nil before the first Update.
	status chan int
	result int
}

func (g *game) Update() error {
	if g.resume == nil {
		go func() { g.status <- g.tests.Run() }()
	} else {
		close(g.resume)
	}
	select {
	case g.resume = <-frames:
		return nil
	case g.result = <-g.status:
		return ebiten.Termination
	}
}

func (*game) Draw(*ebiten.Image)         {}
func (*game) Layout(_, _ int) (int, int) { return 16, 16 }
