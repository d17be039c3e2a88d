//go:build !headless

package main

import (
	"image"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestEachModeTreatsAlphaItsOwnWay(t *testing.T) {
	g := newGame()
	exampletest.Play(t, g, 30).Screenshot()
	g.scene.Get("Floor").Unparent()
	picture, night := exampletest.Play(t, g, 0), g.scene.World.ClearColor
	above := func(pane int, height float32) exampletest.Pixel {
		return picture.Showing(g.camera, g.scene.Get(panes[pane].name).WorldPosition().Add(facet.Vector3{Y: height}))
	}

	// Alpha is 0.64 at a height of 0.6, 0.5 at 0.707, and 0.19 at 0.9.
	above(0, 0.9).Is(panes[0].color)
	above(1, 0.6).Is(panes[1].color)
	above(1, 0.9).Is(night)

	at := above(2, 0.707)
	cell := image.Rect(at.X-2, at.Y-2, at.X+2, at.Y+2)
	solid := picture.Count(cell, func(p exampletest.Pixel) bool { return p.Near(panes[2].color) })
	absent := picture.Count(cell, func(p exampletest.Pixel) bool { return p.Near(night) })
	if solid < 6 || solid > 10 || solid+absent != 16 {
		t.Errorf("of 16 dithered pixels %d are solid and %d absent, want about half each", solid, absent)
	}

	blue := panes[3].color
	above(3, 0.707).Is(facet.NewColor((blue.R+night.R)/2, (blue.G+night.G)/2, (blue.B+night.B)/2, 1))
}
