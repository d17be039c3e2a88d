//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestTheIslandShowsAndItsGullsFly(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	red, gull := g.scene.Root.Library().FindMaterial("Red").Color, g.scene.FindNode("Gull")

	first := exampletest.Play(t, g, 1)
	first.Showing(g.camera, g.scene.FindNode("Beam").WorldPosition().Add(facet.Vector3{Y: 0.55})).IsShadeOf(red) // The lighthouse's roof.
	if sea := first.Showing(g.camera, facet.NewVector3(-1, 0, 7.5)); sea.RGB.Z < sea.RGB.X+0.3 {
		t.Errorf("%v in the sea, is not blue", sea)
	}
	first.Screenshot()

	start := gull.WorldPosition()
	exampletest.Play(t, g, 60)
	if flown := gull.WorldPosition().Distance(start); flown < 0.5 {
		t.Errorf("in a second the gull flew %v units", flown)
	}
}
