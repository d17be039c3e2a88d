//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestDiscsAddMultiplyAndClear(t *testing.T) {
	g := newGame()
	picture := exampletest.Play(t, g, 0)
	on := func(board int, x, y float32) exampletest.Pixel {
		return picture.Showing(g.camera, facet.NewVector3(2.2*float32(board-1)+x, y, 0.1))
	}

	// All three discs cover a board's middle, the first alone its right, and the other two its left.
	on(0, 0, 0).Is(facet.NewColor(1, 1, 1, 1))
	on(0, 0.7, 0).Is(facet.NewColor(1, 0, 0, 1))
	on(0, -0.4, 0).Is(facet.NewColor(0, 1, 1, 1))
	on(1, 0, 0).Is(facet.NewColor(0, 0, 0, 1))
	on(1, 0.7, 0).Is(facet.NewColor(0, 1, 1, 1))
	on(1, -0.4, 0).Is(facet.NewColor(1, 0, 0, 1))
	on(2, 0.8, 0.8).Is(boards[2].color)
	hole := on(2, 0, 0)
	picture.At(hole.X, hole.Y/16*16+4).Is(facet.NewColor(1, 0.4, 0.4, 1))
	picture.At(hole.X, hole.Y/16*16+12).Is(facet.NewColor(1, 0.8, 0.4, 1))

	// A quarter turn brings the first disc to the top.
	picture = exampletest.Play(t, g, 90)
	on(0, 0, 0.7).Is(facet.NewColor(1, 0, 0, 1))
	picture.Screenshot()
}
