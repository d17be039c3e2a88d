//go:build !headless

package main

import (
	"image"
	"image/color"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestTheBoatSailsBetweenLayersOf2D(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	flat := func(c color.RGBA) facet.Color {
		return facet.NewColor(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1)
	}
	red := g.boat.Library().FindMaterial("Red").Color
	hull := func(p exampletest.Pixel) bool { return p.Shades(red) }

	// The view covers x from 120 to 400 and y from 30 to 310. In four seconds it moves 160 to the right.
	first := exampletest.Play(t, g, 0)
	first.At(125, 35).Is(flat(sky))
	first.At(125, 250).Is(flat(farWave))
	first.At(260, 285).Is(flat(midWave))
	stern := image.Rect(120, 230, 280, 280)
	if n := first.Count(stern, hull); n < 100 {
		t.Errorf("%d pixels of the hull show before the far waves", n)
	}
	exampletest.Play(t, g, 40).Screenshot()
	later := exampletest.Play(t, g, 200)
	if left, come := later.Count(stern, hull), later.Count(stern.Add(image.Pt(160, 0)), hull); left > 0 || come < 100 {
		t.Errorf("the hull has %d pixels where it was, and %d where it should be", left, come)
	}
}
