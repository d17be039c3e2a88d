//go:build !headless

package main

import (
	"image"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestTheFireBurnsAndSparksFly(t *testing.T) {
	g := newGame()
	night := g.scene.World.ClearColor
	heart, aside := facet.Vector3{Y: 0.8}, image.Rect(0, 0, 260, 180) // Left of the flames, and above the ground.
	lit := func(p exampletest.Pixel) bool { return !p.Near(night) }

	// Many flames overlap at the heart, where their red and green add up to yellow.
	first := exampletest.Play(t, g, 0)
	if p := first.Showing(g.camera, heart); p.RGB.X < 0.95 || p.RGB.Y < 0.7 {
		t.Errorf("%v at the fire's heart, is not bright", p)
	}
	if n := first.Count(aside, lit); n > 0 {
		t.Errorf("%d pixels of the sky are lit before the first spark", n)
	}
	later := exampletest.Play(t, g, 120)
	if n := later.Count(aside, lit); n < 100 {
		t.Errorf("sparks light only %d pixels of the sky", n)
	}
	later.Screenshot()

	// Nothing lives longer than 1.3 seconds.
	g.flames.On, g.sparks.On = false, false
	if n := exampletest.Play(t, g, 80).Count(image.Rect(0, 0, 640, 180), lit); n > 0 {
		t.Errorf("%d pixels of the sky are lit after the fire is out", n)
	}
}
