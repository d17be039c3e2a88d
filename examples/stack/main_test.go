//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestTheCratesStandUntilTheBallHitsThem(t *testing.T) {
	g := newGame()

	// Five rows of 0.8 put the centre of the top crate at 3.6.
	top, summit := g.crates[len(g.crates)-1], facet.Vector3{Y: 3.6}
	exampletest.Play(t, g, 60).Showing(g.camera, summit).IsShadeOf(woods[0])
	if at := top.Node().WorldPosition(); at.Distance(summit) > 0.03 || !top.Asleep() {
		t.Errorf("the top crate is at %v (asleep: %v), want it asleep at %v", at, top.Asleep(), summit)
	}

	// At 12 m/s along Z, the ball needs about 20 ticks for the 4.1 m to the crates.
	g.throw()
	exampletest.Play(t, g, 12).Showing(g.camera, g.ball.WorldPosition()).IsShadeOf(coral)
	exampletest.Play(t, g, 22).Screenshot()

	last := exampletest.Play(t, g, 90)
	if y := top.Node().WorldPosition().Y; y > summit.Y-0.7 || last.Showing(g.camera, summit).Shades(woods[0]) {
		t.Errorf("the top crate is %v high, or still shows at the summit: want it a row lower at least", y)
	}
}
