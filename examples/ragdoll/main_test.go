//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestTheFigureTumblesDownInOnePiece(t *testing.T) {
	g := newGame()
	start := g.figure.WorldPosition()
	exampletest.Play(t, g, 0).Showing(g.camera, start).IsShadeOf(coral)
	exampletest.Play(t, g, 45).Screenshot()

	// The lowest step ends at X = 0.6 and is 0.25 high. The floor is at 0.
	last := exampletest.Play(t, g, 180)
	if at := g.figure.WorldPosition(); at.X < 0.3 || at.Y > 0.6 || last.Showing(g.camera, start).Shades(coral) {
		t.Errorf("the figure is at %v, or still shows at the top: want it at the foot of the stairs", at)
	}
	last.Showing(g.camera, g.figure.WorldPosition()).IsShadeOf(coral)
	for _, body := range g.doll.Bodies {
		if at := body.CenterOfMass(); at.Y < 0 {
			t.Errorf("%s is at %v, below the floor", body.Node().Name(), at)
		}
	}

	// However it lies, its joints keep each bone where it was on its parent.
	for path, offset := range map[string]facet.Vector3{"Chest/Neck": {Y: 0.42}, "Hip/Knee": {Y: -0.45, Z: -0.04}} {
		if at := g.figure.Get(path).LocalPosition(); at.Distance(offset) > 0.02 {
			t.Errorf("%s is at %v on its parent, want %v", path, at, offset)
		}
	}
}
