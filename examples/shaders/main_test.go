//go:build !headless

package main

import (
	"image"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestStripesClimbAndTheBallDissolves(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	red, white, night := facet.NewColor(1, 0.3, 0.35, 1), facet.NewColor(1, 1, 1, 1), g.scene.World.ClearColor
	low, high := facet.NewVector3(-1.2, 0.125, 0.992), facet.NewVector3(-1.2, 0.375, 0.927) // On the left sphere.

	// The dot product stays within ±1.5, so the right sphere is whole at 0 seconds and gone at π.
	first := exampletest.Play(t, g, 0)
	first.Showing(g.camera, low).IsShadeOf(red)
	first.Showing(g.camera, high).IsShadeOf(white)
	middle := first.Showing(g.camera, facet.Vector3{X: 1.2})
	sphere := image.Rect(middle.X-60, middle.Y-60, middle.X+60, middle.Y+60)
	empty := func(p exampletest.Pixel) bool { return p.Near(night) }
	if n := first.Count(sphere, empty); n > 0 {
		t.Errorf("the whole sphere lacks %d pixels", n)
	}

	// After a second and a half, the bands have changed places.
	later := exampletest.Play(t, g, 90)
	later.Showing(g.camera, low).IsShadeOf(white)
	later.Showing(g.camera, high).IsShadeOf(red)
	later.Screenshot()

	if n := exampletest.Play(t, g, 98).Count(sphere, empty); n != 120*120 {
		t.Errorf("%d pixels of the dissolved sphere are left", 120*120-n)
	}
}
