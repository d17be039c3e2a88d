//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestThePlayerClimbsCollectsAndStopsAtTheWall(t *testing.T) {
	g := newGame()
	start, gem := facet.NewVector3(-4, 0.5, 0), facet.NewVector3(0.8, 1.3, 0)
	first := exampletest.Play(t, g, 0)
	first.Showing(g.camera, start).IsShadeOf(coral)
	first.Showing(g.camera, gem).IsShadeOf(gold)
	exampletest.Play(t, g, 62).Screenshot()

	// Five steps of 0.2 lead to a wall at 4.5, from which the player keeps its radius.
	last, end := exampletest.Play(t, g, 180), facet.NewVector3(4.5-0.35, 1, 0)
	if at := g.player.WorldPosition(); at.Distance(end) > 0.02 {
		t.Errorf("the player is at %v, want %v", at, end)
	}
	last.Showing(g.camera, end.Add(facet.Vector3{Y: 0.5})).IsShadeOf(coral)
	if last.Showing(g.camera, start).Shades(coral) || last.Showing(g.camera, gem).Shades(gold) || g.scene.Get("Gem") != nil {
		t.Error("the player still shows at the start, or a gem is left")
	}
}
