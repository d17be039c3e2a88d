//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestTheBallTakesTheShortestWayAndReturns(t *testing.T) {
	g := newGame()
	// Up 4, right 2, down 2, right 2, up 2, right 6 and down 4.
	if length := g.stepper.Length(); length < 21.99 || length > 22.01 {
		t.Fatalf("the route is %v long, want 22", length)
	}

	// At 4 units a second, the ball is 9 along after 135 ticks.
	picture := exampletest.Play(t, g, 135)
	picture.Showing(g.camera, facet.NewVector3(4, 0.5, 3)).IsShadeOf(coral)
	picture.Showing(g.camera, facet.NewVector3(8, 0.2, 1)).Is(gold)
	if deadEnd := picture.Showing(g.camera, facet.NewVector3(8, 0.2, 3)); deadEnd.Shades(gold) {
		t.Errorf("%v in a dead end, is on the route", deadEnd)
	}
	picture.Screenshot()

	// 13 more to the goal, and 4 back.
	exampletest.Play(t, g, 255).Showing(g.camera, facet.NewVector3(11, 0.5, 1)).IsShadeOf(coral)
}
