//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestLampsTintTheFloorAndTheBallShadowsIt(t *testing.T) {
	g := newGame()
	picture := exampletest.Play(t, g, 0)
	floor := func(x, z float32) exampletest.Pixel { return picture.Showing(g.camera, facet.NewVector3(x, 0, z)) }

	// The spot's ray through the sphere's middle lands at (0.8, −0.2), and the moon's at (−1, 0.3).
	floor(1.5, -0.2).IsDarkerThan(floor(1, 1.4))
	if under := floor(0, 4); under.RGB.X < 2*under.RGB.Y {
		t.Errorf("%v under the red light, is not red", under)
	}
	// A third of a turn brings the blue light there.
	picture = exampletest.Play(t, g, 120)
	if under := floor(0, 4); under.RGB.Z < 2*under.RGB.X {
		t.Errorf("%v under the blue light, is not blue", under)
	}
	exampletest.Play(t, g, 50).Screenshot()

	g.scene.Get("Spot").Unparent()
	g.scene.Get("Ring").Unparent()
	picture = exampletest.Play(t, g, 0)
	floor(-1.6, 0.5).IsDarkerThan(floor(1.6, 0.5))
}
