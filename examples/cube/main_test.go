//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestAnOrangeCubeTurns(t *testing.T) {
	g := newGame()
	night, orange := facet.NewColor(0.1, 0.12, 0.18, 1), facet.NewColor(1, 0.55, 0.2, 1)

	// The front face is 3.5 units away, so in a view of 60° it reaches 180/tan(30°)/3.5 = 89 pixels each way.
	first := exampletest.Play(t, g, 0)
	first.At(320+86, 180-86).IsShadeOf(orange)
	first.At(320+92, 180).Is(night)
	first.At(320, 180-92).Is(night)

	// Turned, it is wider.
	later := exampletest.Play(t, g, 80)
	later.At(320+92, 180).IsShadeOf(orange)
	later.Screenshot()
}
