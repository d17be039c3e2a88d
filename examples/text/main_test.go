//go:build !headless

package main

import (
	"image"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestTheTitleShowsAndTheScreenTypes(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	picture := exampletest.Play(t, g, 0)
	// ink counts the pixels of a colour between two corners in the plane of the boards.
	ink := func(c facet.Color, left, top, right, bottom float32) int {
		a, b := picture.Showing(g.camera, facet.Vector3{X: left, Y: top}), picture.Showing(g.camera, facet.Vector3{X: right, Y: bottom})
		return picture.Count(image.Rect(a.X, a.Y, b.X, b.Y), func(p exampletest.Pixel) bool { return p.Near(c) })
	}

	picture.Showing(g.camera, facet.Vector3{}).Is(glass)
	picture.Showing(g.camera, facet.Vector3{X: -1.97, Y: 2}).Is(g.scene.World.ClearColor) // The banner's background is clear.
	if left, right := ink(gold, -2, 2, 0, 1.3), ink(gold, 0, 2, 2, 1.3); min(left, right) < 200 {
		t.Errorf("the title has %d pixels on the left and %d on the right", left, right)
	}

	// A line holds 20 characters, so after two seconds only the upper two have any. The fifth comes last.
	picture = exampletest.Play(t, g, 120)
	if upper, lower := ink(phosphor, -2, 0.9, 2, 0.2), ink(phosphor, -2, -0.5, 0.5, -0.9); upper < 100 || lower > 0 {
		t.Errorf("halfway, the upper lines have %d pixels and the last %d", upper, lower)
	}
	picture = exampletest.Play(t, g, 150)
	if lower := ink(phosphor, -2, -0.5, 0.5, -0.9); lower < 100 {
		t.Errorf("at the end, the last line has %d pixels", lower)
	}
	picture.Screenshot()
}
