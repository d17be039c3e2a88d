//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestEachViewShowsItsOwnSideAndTheMapFollows(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	picture := exampletest.Play(t, g, 1)
	in := func(v view, point facet.Vector3) exampletest.Pixel {
		at := v.camera.WorldToScreenPixels(point)
		return picture.At(int(v.x)+int(at.X), int(v.y)+int(at.Y))
	}
	for i, marker := range markers {
		in(g.views[i], facet.NewVector3(-0.5, 2.3, -0.3)).IsShadeOf(g.scene.Root.Library().FindMaterial("Red").Color) // The cottage's roof.
		in(g.views[2], g.views[i].camera.WorldPosition()).Is(marker)
	}
	picture.At(320, 100).Is(facet.Color{}) // Between the views.
	picture.Screenshot()

	start := g.views[0].camera.WorldPosition()
	picture = exampletest.Play(t, g, 60)
	in(g.views[2], g.views[0].camera.WorldPosition()).Is(markers[0])
	if was := in(g.views[2], start); was.Near(markers[0]) {
		t.Errorf("%v where the marker was, still shows it", was)
	}

	// Even looking straight at the other, a player sees no marker.
	other := g.views[1].camera.WorldPosition()
	g.views[0].camera.LookAt(other, facet.Vector3{Y: 1})
	picture = exampletest.Play(t, g, 0)
	if seen := in(g.views[0], other); seen.Near(markers[1]) {
		t.Errorf("%v in a player's view, shows a marker", seen)
	}
}
