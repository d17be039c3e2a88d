//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestEachBallLooksLikeItsMaterial(t *testing.T) {
	g := newGame()
	picture := exampletest.Play(t, g, 0)
	picture.Screenshot()
	at := func(x, y, z float32) exampletest.Pixel { return picture.Showing(g.camera, facet.NewVector3(x, y, z)) }
	at(-2.5, 1, 2).IsShadeOf(cobalt)
	at(0, 1, 2).IsShadeOf(cherry)
	at(3.6, 1, -2.2).IsShadeOf(gold)
	at(2.5, 0.6, 2).IsShadeOf(mint) // The grey floor, through the glass.
	at(-1.4, 0, 1.5).IsDarkerThan(at(0, 0, 5))
}
