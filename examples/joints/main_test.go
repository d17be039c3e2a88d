//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestTheDoorShutsThePaddleTurnsAndTheChainHolds(t *testing.T) {
	g := newGame()
	hinge, shut, axle := facet.NewVector3(-4, 1.2, 0), facet.NewVector3(-3.3, 1.2, 0), facet.NewVector3(-0.7, 1.7, 0)

	pushed := exampletest.Play(t, g, 28)
	pushed.Screenshot()
	if at := g.door.CenterOfMass(); at.Z < 0.3 || at.Distance(hinge) > 0.72 {
		t.Errorf("the door is at %v, want it open, and 0.7 from its hinge", at)
	}

	// Seven links of 0.3 and half of the weight reach 2.37 from the hook.
	weight := g.weight.CenterOfMass()
	if weight.X > hook.X-0.5 || weight.Distance(hook) > 2.4 {
		t.Errorf("the weight is at %v, want it swung to the left, within the chain's reach", weight)
	}
	pushed.Showing(g.camera, weight).IsShadeOf(coral)

	last := exampletest.Play(t, g, 180)
	if at := g.door.CenterOfMass(); at.Distance(shut) > 0.05 {
		t.Errorf("the door is at %v, want it shut at %v", at, shut)
	}
	last.Showing(g.camera, shut).IsShadeOf(coral)
	if spin := g.paddle.AngularVelocity(); spin.Distance(facet.Vector3{Z: 2}) > 0.02 {
		t.Errorf("the paddle spins at %v, want the motor's 2 radians a second about Z", spin)
	}
	last.Showing(g.camera, axle).IsShadeOf(gold)
}
