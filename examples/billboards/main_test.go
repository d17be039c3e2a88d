//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/examples/internal/exampletest"
)

func TestMain(m *testing.M) { exampletest.Main(m) }

func TestSpritesFaceTheCameraFromEverySide(t *testing.T) {
	g := newGame()
	exampletest.Play(t, g, 0).Screenshot()
	for _, tree := range g.scene.Root.SearchTree().ByName("Tree").INodes()[1:] {
		tree.Unparent() // Nothing may hide the one in the middle.
	}

	// After 300 ticks the camera is on +X, where a sprite that did not turn would be edge on.
	picture := exampletest.Play(t, g, 300)
	if x := g.camera.WorldPosition().X; x < 12.9 {
		t.Fatalf("the camera's X is %v, want 13", x)
	}
	// The widest row is the third from the bottom, light on the left and dark on the right.
	picture.Showing(g.camera, facet.NewVector3(0, 0.45, 0.65)).Is(facet.NewColor(0.275, 0.667, 0.392, 1))
	picture.Showing(g.camera, facet.NewVector3(0, 0.45, -0.65)).Is(facet.NewColor(0.137, 0.47, 0.333, 1))
	picture.Showing(g.camera, facet.NewVector3(0, 1.7, 0.65)).Is(facet.NewColor(0.78, 0.84, 0.96, 1))
	picture.Showing(g.camera, facet.NewVector3(0, 2.4, 0)).Is(facet.NewColor(1, 0.863, 0.353, 1))
}
